package org.sonotriage.study;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.analysis.Measurements;

/**
 * A finding's extent. Without a scale it has no numbers.
 *
 * @param millimetres from two planes its length and width along the skin, then its depth; from one, its axes
 */
public record Size(List<Double> millimetres) {
    static Size of(List<NumberedMark> views) {
        List<NumberedMark> measured =
                views.stream().filter(view -> view.measurements() != null).toList();
        return new Size(inTwoPlanes(measured)
                .or(() -> longest(measured.stream())
                        .map(Size::axes)
                        .map(axes -> List.of(axes.longAxisMm(), axes.shortAxisMm())))
                .orElse(List.of()));
    }

    private static Optional<List<Double>> inTwoPlanes(List<NumberedMark> measured) {
        return longest(measured.stream().filter(view -> measured.stream().anyMatch(view::isAtRightAnglesTo)))
                .flatMap(first -> longest(measured.stream().filter(first::isAtRightAnglesTo))
                        .map(second -> {
                            double one = axes(first).acrossMm();
                            double other = axes(second).acrossMm();
                            return List.of(
                                    Math.max(one, other),
                                    Math.min(one, other),
                                    axes(first).downMm());
                        }));
    }

    public boolean isKnown() {
        return !millimetres.isEmpty();
    }

    public boolean isFromTwoPlanes() {
        return millimetres.size() == 3;
    }

    public List<Double> largestFirst() {
        return millimetres.stream().sorted(Comparator.reverseOrder()).toList();
    }

    public String inTenths() {
        return isKnown()
                ? joined(largestFirst().stream().map(mm -> String.format(Locale.ROOT, "%.1f", mm)))
                : "not measured (no trustworthy scale)";
    }

    /** In whole millimetres, as reports have it. */
    String rounded() {
        return joined(largestFirst().stream().map(mm -> String.valueOf(Math.max(1, Math.round(mm)))));
    }

    private static String joined(Stream<String> numbers) {
        return numbers.collect(Collectors.joining(" x ", "", " mm"));
    }

    private static Optional<NumberedMark> longest(Stream<NumberedMark> measured) {
        return measured.max(Comparator.comparingDouble(view -> axes(view).longAxisMm()));
    }

    private static Measurements axes(NumberedMark measured) {
        return Objects.requireNonNull(measured.measurements());
    }
}
