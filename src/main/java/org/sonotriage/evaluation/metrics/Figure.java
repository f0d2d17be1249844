package org.sonotriage.evaluation.metrics;

import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;
import static org.sonotriage.evaluation.metrics.Statistics.auc;
import static org.sonotriage.evaluation.metrics.Statistics.mean;
import static org.sonotriage.evaluation.metrics.Statistics.median;
import static org.sonotriage.evaluation.metrics.Statistics.share;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.inference.PackManifest.Thresholds;

/** The measures of accuracy. Each is NaN where the images cannot give it. */
public enum Figure {
    LESIONS_OUTLINED("lesionsOutlined", "Lesions outlined"),
    DICE("dice", "Dice"),
    IOU("iou", "IoU"),
    AUC("auc", "AUC"),
    ACCURACY("accuracy", "Accuracy at a score of 0.5"),
    CANCERS_OUTLINED("cancersOutlined", "Cancers outlined"),
    NORMALS_MARKED("normalsMarked", "Normals marked"),
    SENSITIVITY_AT_MEDIUM("sensitivityAtMedium", "Sensitivity at MEDIUM"),
    SPECIFICITY_AT_MEDIUM("specificityAtMedium", "Specificity at MEDIUM"),
    SENSITIVITY_AT_HIGH("sensitivityAtHigh", "Sensitivity at HIGH"),
    SPECIFICITY_AT_HIGH("specificityAtHigh", "Specificity at HIGH"),
    CALIBRATION_ERROR("calibrationError", "Calibration error"),
    LONG_AXIS_ERROR("longAxisError", "Long axis: median error"),
    UNFAMILIAR("unfamiliar", "Unfamiliar");

    static final double OUTLINED = 0.1;
    private static final int BINS = 10;

    public final String key;
    public final String title;

    Figure(String key, String title) {
        this.key = key;
        this.title = title;
    }

    public double of(List<Outcome> all, Thresholds thresholds) {
        List<Outcome> scored = Outcome.scored(all);
        return switch (this) {
            case LESIONS_OUTLINED ->
                all.stream().mapToDouble(each -> each.coverage().outlined()).sum()
                        / all.stream()
                                .mapToDouble(each -> each.coverage().lesions())
                                .sum();
            case DICE -> mean(dice(all.stream()));
            case IOU -> mean(dice(all.stream()).map(dice -> dice / (2 - dice)));
            case AUC ->
                auc(scores(scored, MALIGNANT).toArray(), scores(scored, BENIGN).toArray());
            case ACCURACY ->
                mean(scored.stream()
                        .filter(each -> !each.is(NORMAL))
                        .mapToDouble(each -> (each.score() >= 0.5) == each.is(MALIGNANT) ? 1 : 0));
            case CANCERS_OUTLINED ->
                share(dice(all.stream().filter(each -> each.is(MALIGNANT))), dice -> dice > OUTLINED);
            case NORMALS_MARKED ->
                mean(scored.stream()
                        .filter(each -> each.is(NORMAL))
                        .mapToDouble(each -> each.result().marks().isEmpty() ? 0 : 1));
            case SENSITIVITY_AT_MEDIUM -> share(scores(scored, MALIGNANT), score -> score >= thresholds.medium());
            case SPECIFICITY_AT_MEDIUM -> share(scores(scored, BENIGN), score -> score < thresholds.medium());
            case SENSITIVITY_AT_HIGH -> share(scores(scored, MALIGNANT), score -> score >= thresholds.high());
            case SPECIFICITY_AT_HIGH -> share(scores(scored, BENIGN), score -> score < thresholds.high());
            case CALIBRATION_ERROR ->
                calibrationError(
                        scored.stream().filter(each -> !each.is(NORMAL)).toList());
            case LONG_AXIS_ERROR ->
                median(all.stream().map(Outcome::match).filter(Objects::nonNull).mapToDouble(Match::longAxisError));
            case UNFAMILIAR ->
                thresholds.unfamiliar() == null
                        ? Double.NaN
                        : share(
                                all.stream()
                                        .map(Outcome::result)
                                        .filter(ImageResult::isAnalysed)
                                        .toList(),
                                ImageResult::unfamiliar);
        };
    }

    private static double calibrationError(List<Outcome> lesions) {
        return bins(lesions).stream()
                        .mapToDouble(bin -> Math.abs(bin.stream()
                                .mapToDouble(each -> each.score() - (each.is(MALIGNANT) ? 1 : 0))
                                .sum()))
                        .sum()
                / lesions.size();
    }

    /** By score. Empty ones are left out. */
    public static Collection<List<Outcome>> bins(List<Outcome> outcomes) {
        return outcomes.stream()
                .collect(Collectors.groupingBy(each -> Math.min(BINS - 1, (int) (each.score() * BINS))))
                .values();
    }

    public static DoubleStream scores(List<Outcome> all, Label label) {
        return all.stream().filter(each -> each.is(label)).mapToDouble(Outcome::score);
    }

    private static DoubleStream dice(Stream<Outcome> outcomes) {
        return outcomes.map(Outcome::dice).filter(Objects::nonNull).mapToDouble(Double::doubleValue);
    }
}
