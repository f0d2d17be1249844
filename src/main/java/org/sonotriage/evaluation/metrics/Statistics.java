package org.sonotriage.evaluation.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** Each is NaN where it has no values. */
public final class Statistics {
    private Statistics() {}

    /** The chance that a positive case outscores a negative one, with ties counting half. */
    public static double auc(double[] positive, double[] negative) {
        Arrays.sort(positive);
        Arrays.sort(negative);
        double wins = 0;
        int below = 0;
        int notAbove = 0;
        for (double score : positive) {
            while (below < negative.length && negative[below] < score) {
                below++;
            }
            while (notAbove < negative.length && negative[notAbove] <= score) {
                notAbove++;
            }
            wins += (below + notAbove) / 2.0;
        }
        return wins / ((double) positive.length * negative.length);
    }

    public static <T> double share(List<T> all, Predicate<T> test) {
        return (double) all.stream().filter(test).count() / all.size();
    }

    public static double share(DoubleStream values, DoublePredicate test) {
        return mean(values.map(value -> test.test(value) ? 1 : 0));
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    static double mean(DoubleStream values) {
        return values.average().orElse(Double.NaN);
    }
}
