package org.sonotriage.evaluation.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.evaluation.calibration.Calibrator.Observation;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Outcomes;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Thresholds;

class RefitTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.55, 0.2, 0.7);
    private static final Mask LESION = Mask.where(new Box(0, 0, 4, 4), (x, y) -> true);

    @Test
    void reversedLabelsAreRefusedAlthoughTheSlopeStaysPositive() {
        Calibration fitted = new Calibrator(List.of(seen(MALIGNANT, LESION, -3), seen(BENIGN, LESION, 3)))
                .calibration(Calibration.NONE, THRESHOLDS.lesion());
        assertThatThrownBy(() -> refit(fitted, 20, i -> 0.9).requireSafe()).hasMessageContaining("Check the labels");
    }

    @Test
    void scoresThatTellNothingOrMissCancersAreRefused() {
        assertThatCode(() -> refit(Calibration.NONE, 20, i -> i < 4 ? 0.0 : 0.9).requireSafe())
                .doesNotThrowAnyException();
        assertThatThrownBy(() ->
                        refit(Calibration.NONE, 20, i -> i < 5 ? 0.0 : 0.9).requireSafe())
                .hasMessageContaining("only 87.5% of the cancers");
        assertThatThrownBy(() -> refit(Calibration.NONE, 20, i -> 0.3).requireSafe())
                .hasMessageContaining("AUC 0.50");
    }

    @Test
    void tooFewPatientsOrAnalysedImagesAreRefusedWithTheNumbers() {
        assertThatThrownBy(() -> refit(Calibration.NONE, 19, i -> 0.9).requireSafe())
                .hasMessageContainingAll(
                        "40 malignant and 40 benign", "20 patients", "40 analysable malignant from 19");
        assertThatThrownBy(() ->
                        refit(Calibration.NONE, 20, i -> i == 0 ? null : 0.9).requireSafe())
                .hasMessageContaining("39 analysable malignant");
    }

    @Test
    void onlyMasksMoveTheThresholdForMarking() {
        assertThat(marksFrom(Mask.EMPTY)).isEqualTo(THRESHOLDS.lesion());
        assertThat(marksFrom(LESION)).isLessThan(THRESHOLDS.lesion());
    }

    @Test
    void cancersThatScoreNextToNothingNeverRaiseMediumAndTiedBenignImagesAreNotHigh() {
        List<Observation> seen = IntStream.range(0, 40)
                .boxed()
                .flatMap(i -> Stream.of(seen(MALIGNANT, LESION, i < 4 ? -6 : 2), seen(BENIGN, LESION, 0)))
                .toList();
        Thresholds fitted = new Calibrator(seen).thresholds(Calibration.NONE, THRESHOLDS, List.of());

        assertThat(fitted.medium()).isEqualTo(0.02);
        assertThat(fitted.high()).isEqualTo(0.5001);
    }

    @Test
    void theLimitOfTheFamiliarIgnoresAnOutlierAndNeverNarrows() {
        var calibrator = new Calibrator(IntStream.range(0, 40)
                .mapToObj(i -> new Observation(i < 20 ? BENIGN : MALIGNANT, LESION, List.of(), i == 0 ? 50 : 2))
                .toList());
        assertThat(calibrator
                        .thresholds(Calibration.NONE, THRESHOLDS, List.of())
                        .unfamiliar())
                .isEqualTo(5);
        assertThat(calibrator
                        .thresholds(Calibration.NONE, THRESHOLDS.unfamiliarFrom(6.0), List.of())
                        .unfamiliar())
                .isEqualTo(6);
        assertThat(new Calibrator(List.of(seen(MALIGNANT, LESION, 3), seen(BENIGN, LESION, -3)))
                        .thresholds(Calibration.NONE, THRESHOLDS, List.of())
                        .unfamiliar())
                .as("without a surveyor")
                .isNull();
    }

    private static double marksFrom(Mask truth) {
        return new Calibrator(List.of(seen(MALIGNANT, truth, 3), seen(BENIGN, truth, -3)))
                .thresholds(Calibration.NONE, THRESHOLDS, List.of())
                .lesion();
    }

    private static Observation seen(Label label, Mask truth, double logOdds) {
        return new Observation(label, truth, List.of(new Candidate(LESION, 0.5, logOdds, List.of())), 0);
    }

    /** 40 cancers, and 40 benign images that score 0.3. */
    private static Refit refit(Calibration calibration, int patients, IntFunction<Double> cancerScore)
            throws IOException {
        return new Refit(
                PackManifest.read(Path.of("models/default")).calibrated(calibration, THRESHOLDS),
                IntStream.range(0, 40)
                        .boxed()
                        .flatMap(i -> Stream.of(
                                Outcomes.outcome(MALIGNANT, cancerScore.apply(i), "", "" + i % patients),
                                Outcomes.outcome(BENIGN, 0.3, "", "" + i % patients)))
                        .toList());
    }
}
