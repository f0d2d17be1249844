package org.sonotriage.evaluation.metrics;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.sonotriage.evaluation.metrics.Accuracy.Estimate;

/** Draws whole groups again and again, since one patient's images are alike. */
public final class Bootstrap {
    private static final int RESAMPLES = 1000;

    private final List<List<Outcome>> groups;
    private final List<List<List<Outcome>>> resamples;

    public Bootstrap(List<Outcome> outcomes) {
        this(outcomes, RESAMPLES);
    }

    /** With fewer resamples, for a figure that is dear. */
    public Bootstrap(List<Outcome> outcomes, int times) {
        groups = Outcome.byGroup(outcomes);
        var random = new Random(0);
        resamples = Stream.generate(() -> random.ints(groups.size(), 0, Math.max(1, groups.size()))
                        .mapToObj(groups::get)
                        .toList())
                .limit(times)
                .toList();
    }

    /** Empty where the figure is NaN. */
    public Optional<Estimate> estimate(ToDoubleFunction<List<Outcome>> figure) {
        ToDoubleFunction<List<List<Outcome>>> pooled =
                some -> figure.applyAsDouble(some.stream().flatMap(List::stream).toList());
        return around(pooled.applyAsDouble(groups), pooled);
    }

    /** For a value that the caller has worked out. A group that is drawn twice comes as two. */
    public Optional<Estimate> around(double value, ToDoubleFunction<List<List<Outcome>>> ofGroups) {
        if (Double.isNaN(value)) {
            return Optional.empty();
        }
        double[] spread = resamples.stream()
                .mapToDouble(ofGroups)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return Optional.of(
                new Estimate(value, spread[spread.length / 40], spread[spread.length - 1 - spread.length / 40]));
    }
}
