package org.sonotriage.evaluation;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Figure;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Statistics;
import org.sonotriage.inference.PackManifest.Thresholds;

/** The ROC curve and the reliability plot, in a square of side 100. Both are empty unless there are both classes. */
public record Plots(String roc, List<Dot> operatingPoints, List<Dot> reliability) {
    /** From the top left, as SVG counts. */
    public record Dot(double x, double y, String label) {
        static Dot at(double across, double up, String label) {
            return new Dot(Math.round(across * 1e4) / 100.0, Math.round((1 - up) * 1e4) / 100.0, label);
        }
    }

    static Plots of(List<Outcome> outcomes, Thresholds thresholds) {
        List<Outcome> lesions = Outcome.scored(outcomes).stream()
                .filter(each -> !each.is(Label.NORMAL))
                .toList();
        if (Double.isNaN(Figure.AUC.of(lesions, thresholds))) {
            return new Plots("", List.of(), List.of());
        }
        String roc = Stream.concat(
                        Stream.of(Double.POSITIVE_INFINITY), lesions.stream().map(Outcome::score))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .map(threshold -> onCurve(lesions, threshold, ""))
                .map(dot -> dot.x + "," + dot.y)
                .collect(Collectors.joining(" "));
        return new Plots(
                roc,
                List.of(onCurve(lesions, thresholds.medium(), "MEDIUM"), onCurve(lesions, thresholds.high(), "HIGH")),
                Figure.bins(lesions).stream()
                        .map(bin -> Dot.at(
                                bin.stream().collect(Collectors.averagingDouble(Outcome::score)),
                                Statistics.share(bin, each -> each.is(Label.MALIGNANT)),
                                String.valueOf(bin.size())))
                        .toList());
    }

    private static Dot onCurve(List<Outcome> lesions, double threshold, String name) {
        double sensitivity = reaching(lesions, Label.MALIGNANT, threshold);
        double alarms = reaching(lesions, Label.BENIGN, threshold);
        return Dot.at(
                alarms,
                sensitivity,
                String.format(
                        Locale.ROOT,
                        "%s from %s: sensitivity %.0f%%, specificity %.0f%%",
                        name,
                        threshold,
                        100 * sensitivity,
                        100 * (1 - alarms)));
    }

    private static double reaching(List<Outcome> lesions, Label label, double threshold) {
        return Statistics.share(Figure.scores(lesions, label), score -> score >= threshold);
    }
}
