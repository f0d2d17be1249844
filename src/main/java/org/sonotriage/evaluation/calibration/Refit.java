package org.sonotriage.evaluation.calibration;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Figure;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Calibration;

/** A pack with its calibration and thresholds fitted to some images, and what it then makes of them. */
public record Refit(PackManifest manifest, List<Outcome> outcomes) {
    /** From 39 cancers on, MEDIUM is no longer the single lowest score, which one wrong label could set. */
    static final int LEAST_CASES = 40;

    /** One patient's views score alike, and a new patient falls below n others once in n + 1 times. */
    static final int LEAST_PATIENTS = 20;

    static final double LEAST_AUC = 0.7;
    private static final double LEAST_SENSITIVITY = 0.9;

    /** {@code elsewhere} holds each source as networks saw it that never learned from it. */
    public static Refit of(PackManifest pack, List<Seen> seen, Collection<List<Seen>> elsewhere, Batch batch)
            throws IOException {
        Calibrator calibrator = calibrator(seen);
        Calibration calibration =
                calibrator.calibration(pack.calibration(), pack.thresholds().lesion());
        List<Calibrator> hospitals = elsewhere.stream().map(Refit::calibrator).toList();
        PackManifest forImages =
                pack.calibrated(calibration, calibrator.thresholds(calibration, pack.thresholds(), hospitals));
        List<Outcome> outcomes = keeping(forImages, seen, batch).outcomes;
        return new Refit(
                forImages.with(StudyCalibrator.fit(Outcome.scored(outcomes), forImages.thresholds())), outcomes);
    }

    /** With the calibration and thresholds that it has. */
    public static Refit keeping(PackManifest pack, List<Seen> seen, Batch batch) throws IOException {
        return new Refit(pack, batch.map(seen, each -> each.outcome(pack)));
    }

    private static Calibrator calibrator(List<Seen> seen) {
        return new Calibrator(seen.stream().flatMap(Seen::observation).toList());
    }

    /** The refusal calls these images {@code which}. */
    public static void requireEnough(List<LabelledImage> images, String which) {
        for (Label label : List.of(Label.MALIGNANT, Label.BENIGN)) {
            long files = count(images, label, each -> each.image().normalize());
            long patients = count(images, label, LabelledImage::group);
            if (files < LEAST_CASES || patients < LEAST_PATIENTS) {
                throw new Mistake(String.format(
                        Locale.ROOT,
                        "too few images: calibration needs %d malignant and %<d benign ones, each kind from %d"
                                + " patients (groups), and the set has %d %s %s from %d",
                        LEAST_CASES,
                        LEAST_PATIENTS,
                        files,
                        which,
                        label.word(),
                        patients));
            }
        }
    }

    /** A fit always gives numbers, even where the networks do not work on these images. */
    public void requireSafe() {
        List<Outcome> analysed =
                outcomes.stream().filter(each -> each.result().isAnalysed()).toList();
        requireEnough(analysed.stream().map(Outcome::truth).toList(), "analysable");
        double auc = Figure.AUC.of(analysed, manifest.thresholds());
        if (manifest.calibration().slope() <= Platt.LEAST_SLOPE || auc < LEAST_AUC) {
            throw new Mistake(String.format(
                    Locale.ROOT,
                    "no pack was written: the networks do not tell these cancers from the benign lesions (AUC %.2f"
                            + " and slope %.2f, where %.2f and over %.2f are needed). Check the labels",
                    auc,
                    manifest.calibration().slope(),
                    LEAST_AUC,
                    Platt.LEAST_SLOPE));
        }
        requireSensitive(Figure.SENSITIVITY_AT_MEDIUM.of(outcomes, manifest.thresholds()));
    }

    static void requireSensitive(double sensitivity) {
        if (sensitivity < LEAST_SENSITIVITY) {
            throw new Mistake(String.format(
                    Locale.ROOT,
                    "no pack was written: only %.1f%% of the cancers would reach MEDIUM, and %.0f%% must. The report"
                            + " of evaluate shows the missed ones",
                    100 * sensitivity,
                    100 * LEAST_SENSITIVITY));
        }
    }

    private static long count(List<LabelledImage> images, Label label, Function<LabelledImage, Object> identity) {
        return images.stream()
                .filter(each -> each.label() == label)
                .map(identity)
                .distinct()
                .count();
    }
}
