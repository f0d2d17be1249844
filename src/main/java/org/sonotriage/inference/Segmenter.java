package org.sonotriage.inference;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;
import org.sonotriage.imaging.Mask;

/** Outlines the lesion in a box. */
public final class Segmenter {
    /** The mean probability within an outline from which it is not refined. */
    private static final double SURE = 0.85;

    private static final double LEAST_IN_BOX = 0.3;

    private final Ensemble networks;

    Segmenter(Ensemble networks) {
        this.networks = networks;
    }

    /** On the tissue's own pixel grid; empty where it sees no lesion. */
    public Mask segment(Tissue tissue, Box lesion) {
        Box window = networks.window(tissue, lesion, lesion);
        var belief = new Grid(networks.mean(tissue, window, Mask.EMPTY).get("mask"), window);
        List<Mask> blobs = belief.above(0.5, tissue.grey().bounds()).blobs();
        Mask outline = (networks.stage().view() == PackManifest.View.WHOLE
                        ? bestFitting(blobs, lesion)
                        : largestTouching(blobs, lesion))
                .orElse(Mask.EMPTY)
                .solid();
        Refinement refinement = networks.stage().refinement();
        return refinement != null && outline.area() > 0 && belief.meanOver(outline) < SURE
                ? refinement.apply(tissue.grey(), outline)
                : outline;
    }

    /** A whole picture shows other lesions too, and a large neighbour must not stand in for the one in the box. */
    static Optional<Mask> bestFitting(List<Mask> blobs, Box lesion) {
        Mask box = Mask.where(lesion, (x, y) -> true);
        return blobs.stream()
                .filter(blob -> blob.containment(box) > LEAST_IN_BOX)
                .max(Comparator.comparingDouble(box::dice));
    }

    private static Optional<Mask> largestTouching(List<Mask> blobs, Box lesion) {
        return blobs.stream()
                .filter(blob -> blob.bounds().intersection(lesion).area() > 0)
                .findFirst();
    }
}
