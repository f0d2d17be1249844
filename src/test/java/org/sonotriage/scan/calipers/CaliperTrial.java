package org.sonotriage.scan.calipers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.Regions;
import org.sonotriage.scan.Screen;
import org.sonotriage.testing.RealData;

/**
 * The search for calipers on real images, against their flags and outlines.
 *
 * @param overlaps for each measurement on an image with lesions, the best IoU of its box with a lesion's, least first
 */
public record CaliperTrial(
        int flagged,
        List<String> missed,
        int others,
        List<String> falselyFound,
        List<Double> overlaps,
        double millisEach) {
    private static final Path WRONG_FLAGS = Path.of("src/test/resources/calipers/wrong-flags.csv");

    /** The whole set, without the images whose flag is wrong. */
    public static List<LabelledImage> images() throws IOException {
        Set<String> wrong = Files.readAllLines(WRONG_FLAGS).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.substring(0, line.indexOf(',')))
                .collect(Collectors.toSet());
        return Manifest.read(RealData.manifest()).stream()
                .filter(image -> !wrong.contains(name(image)))
                .toList();
    }

    public static boolean isFlagged(LabelledImage image) {
        return image.flags().contains("calipers");
    }

    public static CaliperTrial on(List<LabelledImage> images) throws IOException {
        List<String> missed = new ArrayList<>();
        List<String> falselyFound = new ArrayList<>();
        List<Double> overlaps = new ArrayList<>();
        long nanos = 0;
        for (LabelledImage image : images) {
            Picture frame = image.picture();
            List<Box> panes = Screen.of(frame, Regions.NONE).panes().stream()
                    .map(Pane::box)
                    .toList();
            long start = System.nanoTime();
            // A Doppler image has no panes, and is searched whole.
            List<Measurement> found = (panes.isEmpty() ? List.of(frame.bounds()) : panes)
                    .stream().flatMap(pane -> Calipers.in(frame, pane).stream()).toList();
            nanos += System.nanoTime() - start;
            if (found.isEmpty() == isFlagged(image)) {
                (found.isEmpty() ? missed : falselyFound).add(name(image));
            }
            List<Mask> lesions = found.isEmpty() ? List.of() : image.drawn().outlines();
            found.forEach(measurement -> lesions.stream()
                    .map(lesion -> overlap(lesion.bounds(), measurement.bounds()))
                    .max(Double::compare)
                    .ifPresent(overlaps::add));
        }
        int flagged = (int) images.stream().filter(CaliperTrial::isFlagged).count();
        overlaps.sort(null);
        return new CaliperTrial(
                flagged, missed, images.size() - flagged, falselyFound, overlaps, nanos / 1e6 / images.size());
    }

    public double foundShare() {
        return 1 - (double) missed.size() / flagged;
    }

    public double falseShare() {
        return (double) falselyFound.size() / others;
    }

    public double medianOverlap() {
        return overlaps.get(overlaps.size() / 2);
    }

    @Override
    public String toString() {
        return "found in %d of %d flagged (not in %s) and %d of %d others %s; %d of %d on a lesion, median IoU %.2f; %.1f ms each"
                .formatted(
                        flagged - missed.size(),
                        flagged,
                        missed,
                        falselyFound.size(),
                        others,
                        falselyFound,
                        overlaps.stream().filter(overlap -> overlap > 0).count(),
                        overlaps.size(),
                        medianOverlap(),
                        millisEach);
    }

    private static double overlap(Box one, Box other) {
        double shared = one.intersection(other).area();
        return shared / (one.area() + other.area() - shared);
    }

    private static String name(LabelledImage image) {
        return String.valueOf(image.image().getFileName());
    }
}
