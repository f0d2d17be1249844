package org.sonotriage.study;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.sonotriage.inference.PackManifest.Thresholds;

/**
 * What the scores of a study's pictures add up to. Among many pictures one often looks suspicious by chance, so HIGH
 * asks for more the more unsuspicious ones there are. MEDIUM never does: no picture can make a study routine.
 */
public final class Evidence {
    /** At this size HIGH asks for {@code alwaysHigh}, and beyond it for no more. */
    public static final int FULL_STUDY = 20;

    private final double[] ascending;

    /** Takes each picture once. */
    public Evidence(DoubleStream scores) {
        ascending = scores.sorted().toArray();
    }

    public Priority priority(Thresholds thresholds) {
        if (highest(1) >= thresholds.high() && strength(thresholds) >= bar(thresholds)) {
            return Priority.HIGH;
        }
        return highest(1) >= thresholds.medium() ? Priority.MEDIUM : Priority.ROUTINE;
    }

    int pictures() {
        return ascending.length;
    }

    /** The pictures that would be HIGH on their own. */
    long suspicious(Thresholds thresholds) {
        return Arrays.stream(ascending)
                .filter(score -> score >= thresholds.high())
                .count();
    }

    /** A second view confirms the first. More would only reward the lesion that was saved most often. */
    private double strength(Thresholds thresholds) {
        return excess(highest(1), thresholds) + excess(highest(2), thresholds);
    }

    /** The second plane of a lesion costs nothing. From there a logarithm keeps false alarms about level. */
    private double bar(Thresholds thresholds) {
        double others = Math.max(1, pictures() - suspicious(thresholds));
        double growth = Math.log(others) / Math.log(FULL_STUDY - 1);
        return Math.min(1, growth) * excess(thresholds.alwaysHigh(), thresholds);
    }

    /** Counted from 1. */
    public double highest(int rank) {
        return rank <= ascending.length ? ascending[ascending.length - rank] : 0;
    }

    private static double excess(double score, Thresholds thresholds) {
        return Math.max(0, logOdds(score) - logOdds(thresholds.high()));
    }

    private static double logOdds(double probability) {
        return Math.log(probability / (1 - probability));
    }
}
