package org.sonotriage.evaluation.metrics;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.evaluation.metrics.Accuracy.Estimate;

/** Draws whole groups again and again, since one patient's images are alike. */
public final class Bootstrap {
    private static final int RESAMPLES = 1000;

    private final List<Outcome> outcomes;
    private final List<List<Outcome>> resamples;

    public Bootstrap(List<Outcome> outcomes) {
        this.outcomes = outcomes;
        List<List<Outcome>> groups = List.copyOf(outcomes.stream()
                .collect(Collectors.groupingBy(each -> each.truth().group(), TreeMap::new, Collectors.toList()))
                .values());
        var random = new Random(0);
        resamples = Stream.generate(() -> random.ints(groups.size(), 0, groups.size())
                        .mapToObj(groups::get)
                        .flatMap(List::stream)
                        .toList())
                .limit(RESAMPLES)
                .toList();
    }

    /** Empty where the figure is NaN. */
    public Optional<Estimate> estimate(ToDoubleFunction<List<Outcome>> figure) {
        double value = figure.applyAsDouble(outcomes);
        if (Double.isNaN(value)) {
            return Optional.empty();
        }
        double[] spread = resamples.stream()
                .mapToDouble(figure)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return Optional.of(
                new Estimate(value, spread[spread.length / 40], spread[spread.length - 1 - spread.length / 40]));
    }
}
