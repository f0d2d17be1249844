package org.sonotriage.demo;

import java.awt.Color;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.sonotriage.demo.Phantom.Kind;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;

/** A study for the demo to send, and what it really shows. */
public record DemoStudy(String uid, String truth, List<DataSet> images) {
    private static final int PER_LABEL = 2;
    private static final int BANNER = 40;
    private static final int CALIPER = 7;

    public static List<DemoStudy> simulated() {
        return List.of(
                simulate(1, "a simulated cyst", Kind.CYST, Kind.NO_LESION),
                simulate(2, "simulated tissue with no lesion", Kind.NO_LESION, Kind.NO_LESION),
                annotated());
    }

    /** The first few of each label, from the test fold if the set has one. */
    public static List<DemoStudy> from(List<LabelledImage> set) throws IOException {
        List<DemoStudy> studies = new ArrayList<>();
        for (LabelledImage.Label label : LabelledImage.Label.values()) {
            for (LabelledImage image : set.stream()
                    .filter(each -> each.label() == label && each.isClean())
                    .sorted(Comparator.comparing(each -> !Objects.equals(each.fold(), 0)))
                    .limit(PER_LABEL)
                    .toList()) {
                var scanner = new Scanner("DEMO-" + (studies.size() + 1), "Demo breast ultrasound");
                String truth = image.image().getFileName() + ", labelled " + label.word();
                studies.add(new DemoStudy(
                        scanner.studyUid(), truth, List.of(scanner.capture(image.picture(), image.spacingMm()))));
            }
        }
        return studies;
    }

    private static DemoStudy simulate(int number, String truth, Kind... views) {
        Scanner scanner = scanner(number);
        List<DataSet> images = new ArrayList<>();
        for (Kind view : views) {
            images.add(capture(scanner, number, screen(new Phantom(view, 10L * number + images.size()), "")));
        }
        return new DemoStudy(scanner.studyUid(), truth, images);
    }

    /** As a sonographer documents a mass: in two planes, each with its place and with calipers. */
    private static DemoStudy annotated() {
        int number = 3;
        Scanner scanner = scanner(number);
        List<Canvas> screens = List.of(
                screen(new Phantom(Kind.NO_LESION, 30), "LT BREAST 10:00 3 CMFN RAD"),
                measured(new Phantom(Kind.IRREGULAR_MASS, 31), "RT BREAST 2:00 5 CMFN RAD"),
                measured(new Phantom(Kind.IRREGULAR_MASS, 32), "RT BREAST 2:00 5 CMFN ARAD"));
        return new DemoStudy(
                scanner.studyUid(),
                "a simulated irregular mass in two planes",
                screens.stream().map(screen -> capture(scanner, number, screen)).toList());
    }

    private static Scanner scanner(int number) {
        return new Scanner("SIMULATED-" + number, "SIMULATED breast ultrasound");
    }

    private static DataSet capture(Scanner scanner, int number, Canvas screen) {
        return scanner.capture(screen.toPicture().grey(), Phantom.SPACING_MM)
                .put(Tag.ACCESSION_NUMBER, "DEMO-" + number);
    }

    private static Canvas measured(Phantom phantom, String annotation) {
        Canvas screen = screen(phantom, annotation);
        var outline = new Outline(phantom.lesion().moved(0, BANNER));
        for (Outline.Axis axis : List.of(outline.longAxis(1), outline.shortAxis(1))) {
            for (Point end : List.of(axis.from(), axis.to())) {
                screen.line(
                        List.of(new Point(end.x() - CALIPER, end.y()), new Point(end.x() + CALIPER, end.y())),
                        Color.WHITE,
                        2);
                screen.line(
                        List.of(new Point(end.x(), end.y() - CALIPER), new Point(end.x(), end.y() + CALIPER)),
                        Color.WHITE,
                        2);
            }
        }
        return screen;
    }

    private static Canvas screen(Phantom phantom, String annotation) {
        Picture scan = phantom.scan();
        var screen = new Canvas(scan.width(), scan.height() + (annotation.isEmpty() ? 1 : 2) * BANNER);
        screen.text("SIMULATED SCAN, NOT A PATIENT", 8, 6, 24, Color.WHITE);
        screen.draw(scan, 0, BANNER);
        screen.text(annotation, 8, BANNER + scan.height() + 8, 24, Color.WHITE);
        return screen;
    }
}
