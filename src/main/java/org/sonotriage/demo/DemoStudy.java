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
import org.sonotriage.imaging.Picture;

/** A study for the demo to send, and what it really shows. */
public record DemoStudy(String uid, String truth, List<DataSet> images) {
    private static final int PER_LABEL = 2;
    private static final int BANNER = 40;

    public static List<DemoStudy> simulated() {
        return List.of(
                simulate(1, "a simulated cyst", Kind.CYST, Kind.NO_LESION),
                simulate(2, "simulated tissue with no lesion", Kind.NO_LESION, Kind.NO_LESION),
                simulate(3, "a simulated irregular mass", Kind.NO_LESION, Kind.IRREGULAR_MASS));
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
        var scanner = new Scanner("SIMULATED-" + number, "SIMULATED breast ultrasound");
        List<DataSet> images = new ArrayList<>();
        for (Kind view : views) {
            images.add(scanner.capture(
                            labelled(new Phantom(view, 10L * number + images.size()).scan()), Phantom.SPACING_MM)
                    .put(Tag.ACCESSION_NUMBER, "DEMO-" + number));
        }
        return new DemoStudy(scanner.studyUid(), truth, images);
    }

    private static Picture labelled(Picture scan) {
        var screen = new Canvas(scan.width(), scan.height() + BANNER);
        screen.text("SIMULATED SCAN, NOT A PATIENT", 8, 6, 24, Color.WHITE);
        screen.draw(scan, 0, BANNER);
        return screen.toPicture().grey();
    }
}
