package org.sonotriage.evaluation.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;
import static org.sonotriage.evaluation.metrics.Outcomes.outcome;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.evaluation.metrics.Figure;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Thresholds;

class CalibratorTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.5, 0.2, 0.4, 0.9, null);

    @Test
    void calibrationRecoversAKnownDistortionAndThresholdsMeetTheirTargets() {
        var random = new Random(1);
        var truth = new Calibration(0.5, -1);
        Mask lesion = Mask.where(new Box(0, 0, 4, 4), (x, y) -> true);
        List<Calibrator.Observation> seen = Stream.generate(() -> 4 * random.nextGaussian())
                .limit(4000)
                .map(logOdds -> new Calibrator.Observation(
                        random.nextDouble() < truth.probability(logOdds) ? MALIGNANT : BENIGN,
                        lesion,
                        List.of(new Candidate(lesion, 1, logOdds, List.of())),
                        0))
                .toList();
        var calibrator = new Calibrator(seen);
        Calibration fitted = calibrator.calibration();
        Thresholds thresholds = calibrator.thresholds(fitted, THRESHOLDS);
        List<Outcome> outcomes = seen.stream()
                .map(each ->
                        outcome(each.label(), each.candidates().get(0).probability(fitted, thresholds.lesion()), null))
                .toList();

        assertThat(new double[] {fitted.slope(), fitted.intercept()})
                .containsExactly(new double[] {0.5, -1}, within(0.1));
        assertThat(Figure.SENSITIVITY_AT_MEDIUM.of(outcomes, thresholds)).isCloseTo(0.95, within(0.003));
        assertThat(Figure.SPECIFICITY_AT_HIGH.of(outcomes, thresholds)).isCloseTo(0.90, within(0.003));
    }

    @Test
    void alwaysHighIsFittedJustAboveTheFalseAlarmsAndNeverAboveItsCeiling() {
        assertThat(fittedTo(0.0)).isEqualTo(THRESHOLDS.high());
        assertThat(fittedTo(0.705)).isEqualTo(0.71);
        assertThat(fittedTo(0.99)).isEqualTo(0.95);
    }

    /** One normal image in 100 has the score, and so 18% of studies hold it. */
    private static double fittedTo(double falseAlarm) {
        List<Outcome> normals = IntStream.range(0, 100)
                .mapToObj(i -> outcome(NORMAL, i == 0 ? falseAlarm : 0, null))
                .toList();
        return Calibrator.forStudies(normals, THRESHOLDS).alwaysHigh();
    }
}
