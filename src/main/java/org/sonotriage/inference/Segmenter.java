package org.sonotriage.inference;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;
import org.sonotriage.imaging.Mask;

/** Outlines the lesion in a box. */
public final class Segmenter {
    /** The mean probability within an outline from which it is not refined. */
    private static final double SURE = 0.85;

    private final Ensemble networks;

    Segmenter(Ensemble networks) {
        this.networks = networks;
    }

    /** On the tissue's own pixel grid; empty where it sees no lesion. */
    public Mask segment(Tissue tissue, Box lesion) {
        Box window = networks.window(tissue, lesion);
        var belief = new Grid(networks.mean(tissue, window, Mask.EMPTY).get("mask"), window);
        Mask outline = belief.above(0.5, tissue.grey().bounds()).blobs().stream()
                .filter(blob -> blob.bounds().intersection(lesion).area() > 0)
                .findFirst()
                .orElse(Mask.EMPTY)
                .solid();
        Refinement refinement = networks.stage().refinement();
        return refinement != null && outline.area() > 0 && belief.meanOver(outline) < SURE
                ? refinement.apply(tissue.grey(), outline)
                : outline;
    }
}
