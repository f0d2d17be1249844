package org.sonotriage.inference;

import java.util.Comparator;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;
import org.sonotriage.imaging.Mask;

/**
 * A box in which a network sees a lesion, and its belief in it.
 *
 * @param level where its coarse mask ends
 */
public record Proposal(Box box, double score, Grid mask, double level) {
    public static final Comparator<Proposal> BEST_FIRST =
            Comparator.comparingDouble(Proposal::score).reversed();

    public Mask outline(Tissue tissue) {
        return mask.above(level, box.intersection(tissue.grey().bounds())).solid();
    }
}
