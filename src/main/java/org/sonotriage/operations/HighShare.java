package org.sonotriage.operations;

import java.util.Locale;
import java.util.Optional;

/** Of the latest assessed studies, how many are HIGH. */
record HighShare(long high, long studies) {
    private static final int FEWEST_STUDIES = 50;

    /** Says nothing while there are too few studies to expect even one HIGH. */
    Optional<String> warning(double least, double most) {
        boolean tooMany = high > most * studies;
        if (studies < FEWEST_STUDIES || (!tooMany && high >= Math.floor(least * studies))) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "%d of the last %d studies are HIGH, %s than the expected %.1f%% to %.1f%%."
                        + " A scanner or its presets may have changed: do not rely on the order.",
                high,
                studies,
                tooMany ? "more" : "fewer",
                100 * least,
                100 * most));
    }
}
