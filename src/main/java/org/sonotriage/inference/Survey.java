package org.sonotriage.inference;

import java.util.List;
import java.util.Set;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;

/**
 * A second opinion beside the detector's boxes, from networks that outline the whole picture at once.
 *
 * @param lesions each place's probability of lying in a lesion
 * @param malignancy each place's log odds of malignant against benign, if it does
 * @param strangeness how far the picture lies from all that the networks learned from
 */
public record Survey(List<Proposal> proposals, Grid lesions, Grid malignancy, double strangeness) {
    private static final Set<String> OUTPUTS = Set.of("mask", "malignancy", "strangeness");
    private static final double PROPOSED_FROM = 0.3;
    private static final int MOST_PROPOSALS = 8;

    static boolean isIn(Outputs outputs) {
        return OUTPUTS.stream().allMatch(outputs::has);
    }

    static Survey of(List<Outputs> members, Box whole) {
        Outputs outputs = Outputs.mean(members, OUTPUTS);
        var lesions = new Grid(outputs.get("mask"), whole);
        return new Survey(
                lesions.above(PROPOSED_FROM, whole).blobs().stream()
                        .map(blob -> new Proposal(blob.bounds(), lesions.meanOver(blob), lesions, PROPOSED_FROM))
                        .sorted(Proposal.BEST_FIRST)
                        .limit(MOST_PROPOSALS)
                        .toList(),
                lesions,
                new Grid(outputs.get("malignancy"), whole),
                outputs.get("strangeness")[0]);
    }
}
