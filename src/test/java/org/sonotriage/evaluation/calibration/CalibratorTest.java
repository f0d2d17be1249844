package org.sonotriage.evaluation.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.metrics.Outcomes.outcome;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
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
import org.sonotriage.study.Evidence;

class CalibratorTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.5, 0.2, 0.4, 0.9, null, null);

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
        Calibration fitted = calibrator.calibration(Calibration.NONE, THRESHOLDS.lesion());
        Thresholds thresholds = calibrator.thresholds(fitted, THRESHOLDS, List.of());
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
    void theFitAllowsForWhatDoubtWillTakeAway() {
        var random = new Random(2);
        var truth = new Calibration(1.5, 0.5);
        List<Platt.Case> cases = Stream.generate(() -> {
                    double logOdds = 2 * random.nextGaussian();
                    double trust = random.nextDouble(0.3, 1);
                    return new Platt.Case(logOdds, trust, random.nextDouble() < trust * truth.probability(logOdds));
                })
                .limit(4000)
                .toList();
        Calibration fitted = Platt.fit(cases);

        assertThat(new double[] {fitted.slope(), fitted.intercept()})
                .containsExactly(new double[] {1.5, 0.5}, within(0.25));
    }

    @Test
    void mediumComesFromTheHospitalWhereCancersScoreLowest() {
        Calibrator home = cancersFrom(0.3);
        Function<List<Calibrator>, Double> medium =
                others -> home.thresholds(Calibration.NONE, THRESHOLDS, others).medium();

        assertThat(medium.apply(List.of())).isBetween(0.3, 0.32);
        assertThat(medium.apply(List.of(cancersFrom(0.2), cancersFrom(0.1), cancersFrom(0.5))))
                .isBetween(0.1, 0.12);
        assertThat(medium.apply(List.of(cancersFrom(0.5)))).isEqualTo(medium.apply(List.of()));
    }

    @Test
    void anImageThatWasNotAnalysedIsNoObservation() {
        assertThat(new Seen(outcome(BENIGN, 0.0, null).truth(), List.of(), Mask.EMPTY).observation())
                .isEmpty();
    }

    /** A hundred cancers that score upwards from the lowest, and a benign lesion above them all. */
    private static Calibrator cancersFrom(double lowest) {
        Mask lesion = Mask.where(new Box(0, 0, 4, 4), (x, y) -> true);
        return new Calibrator(IntStream.rangeClosed(0, 100)
                .mapToObj(i -> new Calibrator.Observation(
                        i < 100 ? MALIGNANT : BENIGN,
                        lesion,
                        List.of(new Candidate(lesion, 1, Evidence.logOdds(lowest + i / 1000.0), List.of())),
                        0))
                .toList());
    }
}
