package org.sonotriage.evaluation;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.sonotriage.evaluation.metrics.Bootstrap;
import org.sonotriage.evaluation.metrics.Figure;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.inference.PackManifest;

/** Two packs on the same images. Each resample takes the same patients for both, so small differences show. */
public record Comparison(PackManifest pack, List<Outcome> outcomes, PackManifest other, List<Outcome> others) {
    public Table table() {
        var partners = new IdentityHashMap<Outcome, Outcome>();
        for (int i = 0; i < outcomes.size(); i++) {
            partners.put(outcomes.get(i), others.get(i));
        }
        var bootstrap = new Bootstrap(outcomes);
        var table = new Table(List.of("Figure", title(pack), title(other), "Difference, with its 95% interval"));
        for (Figure figure : Figure.values()) {
            ToDoubleFunction<List<Outcome>> first = some -> figure.of(some, pack.thresholds());
            ToDoubleFunction<List<Outcome>> second =
                    some -> figure.of(some.stream().map(partners::get).toList(), other.thresholds());
            bootstrap
                    .estimate(some -> first.applyAsDouble(some) - second.applyAsDouble(some))
                    .ifPresent(gap -> table.add(List.of(
                            figure.title,
                            format("%.3f", first.applyAsDouble(outcomes)),
                            format("%.3f", second.applyAsDouble(outcomes)),
                            format("%+.3f (%+.3f to %+.3f)", gap.value(), gap.low(), gap.high()))));
        }
        return table;
    }

    private static String title(PackManifest pack) {
        return pack.name() + " " + pack.version();
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
