package org.sonotriage.analysis;

import java.util.List;

/**
 * What the networks made of one pane.
 *
 * @param strangeness how far the picture lies from all that they learned from; 0 for a pack that cannot tell
 */
public record Candidates(List<Candidate> all, double strangeness) {
    public static Candidates of(List<Candidate> candidates) {
        return new Candidates(candidates, 0);
    }
}
