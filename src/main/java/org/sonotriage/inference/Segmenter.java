package org.sonotriage.inference;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;
import org.sonotriage.imaging.Mask;

/** Outlines the lesion in a box. */
public final class Segmenter {
    private final Ensemble networks;

    Segmenter(Ensemble networks) {
        this.networks = networks;
    }

    /** On the tissue's own pixel grid; empty where it sees no lesion. */
    public Mask segment(Tissue tissue, Box lesion) {
        Box window = networks.window(tissue, lesion);
        Mask all = new Grid(networks.mean(tissue, window).get("mask"), window)
                .above(0.5, tissue.grey().bounds());
        return all.blobs().stream()
                .filter(blob -> blob.bounds().intersection(lesion).area() > 0)
                .findFirst()
                .orElse(Mask.EMPTY)
                .solid();
    }
}
