package org.sonotriage.evaluation;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.evaluation.LabelledImage.Label;
import org.sonotriage.inference.PackManifest.Thresholds;

/** The figures of one set of images. One that these images cannot give is left out. */
public record Accuracy(long benign, long malignant, long normal, long notAnalysed, Map<String, Estimate> figures) {
    private static final int RESAMPLES = 1000;

    /** With its 95% interval, by bootstrap over groups. */
    public record Estimate(double value, double low, double high) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.3f (%.2f to %.2f)", value, low, high);
        }
    }

    static Accuracy of(List<Outcome> outcomes, Thresholds thresholds) {
        List<List<Outcome>> groups = List.copyOf(outcomes.stream()
                .collect(Collectors.groupingBy(each -> each.truth().group(), TreeMap::new, Collectors.toList()))
                .values());
        var random = new Random(0);
        List<List<Outcome>> resamples = Stream.generate(() -> random.ints(groups.size(), 0, groups.size())
                        .mapToObj(groups::get)
                        .flatMap(List::stream)
                        .toList())
                .limit(RESAMPLES)
                .toList();
        Map<String, Estimate> figures = new LinkedHashMap<>();
        for (Figure figure : Figure.values()) {
            double value = figure.of(outcomes, thresholds);
            if (!Double.isNaN(value)) {
                double[] spread = resamples.stream()
                        .mapToDouble(resample -> figure.of(resample, thresholds))
                        .filter(Double::isFinite)
                        .toArray();
                Arrays.sort(spread);
                figures.put(
                        figure.key,
                        new Estimate(
                                value, spread[spread.length / 40], spread[spread.length - 1 - spread.length / 40]));
            }
        }
        return new Accuracy(
                count(outcomes, Label.BENIGN),
                count(outcomes, Label.MALIGNANT),
                count(outcomes, Label.NORMAL),
                outcomes.stream().filter(each -> !each.result().isAnalysed()).count(),
                figures);
    }

    private static long count(List<Outcome> outcomes, Label label) {
        return outcomes.stream().filter(each -> each.is(label)).count();
    }
}
