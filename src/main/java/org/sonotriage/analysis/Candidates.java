package org.sonotriage.analysis;

import java.util.List;
import org.sonotriage.inference.PackManifest;

/**
 * What the networks made of one pane.
 *
 * @param strangeness how far the picture lies from all that they learned from; 0 for a pack that cannot tell
 * @param calipersUnexplained something was measured that they could not outline
 */
public record Candidates(List<Candidate> all, double strangeness, boolean calipersUnexplained) {
    public Candidates(List<Candidate> all, double strangeness) {
        this(all, strangeness, false);
    }

    public static Candidates of(List<Candidate> candidates) {
        return new Candidates(candidates, 0);
    }

    /** Of those in doubt only the most suspicious, since no other can be what raises the priority. */
    List<Candidate> standing(PackManifest pack) {
        double lesion = pack.thresholds().lesion();
        double highest = all.stream()
                .mapToDouble(each -> each.probability(pack.calibration(), lesion))
                .max()
                .orElse(0);
        return all.stream()
                .filter(each -> each.confidence() >= lesion || each.probability(pack.calibration(), lesion) >= highest)
                .toList();
    }
}
