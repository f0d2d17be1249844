package org.sonotriage.testing;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sonotriage.analysis.AnnotationReader;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.Regions;
import org.sonotriage.scan.Screen;
import org.sonotriage.scan.place.Annotation;
import org.sonotriage.scan.place.Place;
import org.sonotriage.scan.place.Side;
import org.sonotriage.scan.place.Zone;

/** Reads annotations whose truth is known, and keeps the score. */
public final class AnnotationTrial {
    private static final Path LABELS = Path.of("src/test/resources/annotations/busi-model-labelled.csv");

    public final Tally side = new Tally();
    public final Tally clock = new Tally();
    public final Tally zone = new Tally();
    public final Tally distance = new Tally();
    public final Tally plane = new Tally();
    public final Tally axilla = new Tally();

    private long nanos;
    private int images;

    /** By file name. The other public images state no place. */
    public static Map<String, Annotation> labels() throws IOException {
        Map<String, Annotation> labels = new HashMap<>();
        for (String row : Files.readAllLines(LABELS).stream().skip(1).toList()) {
            String[] cells = row.split(",", -1);
            Integer hour = cells[2].isEmpty() ? null : Integer.valueOf(cells[2]);
            Zone part = cells[3].isEmpty() ? null : Zone.valueOf(cells[3]);
            var place = new Place(Side.valueOf(cells[1]), hour, false, part, null, null, false);
            labels.put(cells[0], new Annotation(place, Boolean.parseBoolean(cells[4])));
        }
        return labels;
    }

    public static String nameOf(LabelledImage image) {
        return image.image().getFileName().toString();
    }

    public static List<Font> dejaVu() throws IOException, FontFormatException {
        return DrawnAnnotation.fonts(Stream.of("Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif", "Serif-Bold")
                .map(name -> Path.of(Peers.file("/usr/share/fonts/truetype/dejavu/DejaVu" + name + ".ttf")))
                .toList());
    }

    public static AnnotationTrial on(List<LabelledImage> images) throws IOException {
        var trial = new AnnotationTrial();
        Map<String, Annotation> labels = labels();
        for (LabelledImage image : images) {
            trial.add(nameOf(image), image.picture(), labels.getOrDefault(nameOf(image), Annotation.NONE));
        }
        return trial;
    }

    public void add(DrawnAnnotation drawn) {
        add(drawn.description(), drawn.frame(), new Annotation(drawn.place(), false));
    }

    /** With a new reader, which remembers no line. */
    public void add(String name, Picture frame, Annotation truth) {
        Screen screen = Screen.of(frame, Regions.NONE);
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Annotation read = new AnnotationReader().read(frame, screen);
        // The first may have loaded the network.
        nanos += images++ == 0 ? 0 : ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        String image = screen.obstacle() == null ? name : name + " (skipped)";
        side.add(image, truth.place().side(), read.place().side());
        clock.add(image, truth.place().clock(), read.place().clock());
        zone.add(image, truth.place().zone(), read.place().zone());
        distance.add(image, truth.place().cmFromNipple(), read.place().cmFromNipple());
        plane.add(image, truth.place().plane(), read.place().plane());
        axilla.add(image, truth.axilla(), read.axilla());
    }

    @Override
    public String toString() {
        return "%d images, %.0f ms each%n side %s%n clock %s%n zone %s%n distance %s%n plane %s%n axilla %s"
                .formatted(images, nanos / 1e6 / Math.max(1, images - 1), side, clock, zone, distance, plane, axilla);
    }
}
