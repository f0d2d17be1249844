package org.sonotriage.evaluation.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Outcomes;
import org.sonotriage.evaluation.metrics.Statistics;
import org.sonotriage.evaluation.simulation.Mix;
import org.sonotriage.evaluation.simulation.Simulation;
import org.sonotriage.evaluation.simulation.StudyMaker;
import org.sonotriage.evaluation.simulation.StudyMaker.MadeStudy;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.Priority;

/** Fitted to one large set of scores, and tried on another. */
class StudyCalibratorTest {
    private static final Thresholds FITTED = StudyCalibrator.fit(scores(1), new Thresholds(0.1, 0.5, 0.02, 0.1));
    private static final StudyMaker OTHERS = new StudyMaker(scores(2));

    @Test
    void aTenthOfStudiesWithoutCancerIsHigh() {
        assertThat(high(OTHERS.withoutCancer(Mix.ASSUMED), FITTED.high())).isCloseTo(0.1, within(0.025));
    }

    @Test
    void theLineIsRaisedWhereItWouldMakeManyCancersRoutine() {
        Thresholds strict = StudyCalibrator.fit(scores(1), new Thresholds(0.1, 0.5, 0.2, 0.6));
        List<MadeStudy> cancers = OTHERS.withCancer(Mix.ASSUMED);

        assertThat(strict.studies().intercept()).isGreaterThan(FITTED.studies().intercept());
        assertThat(Statistics.share(cancers, study -> study.evidence().priority(strict) == Priority.ROUTINE))
                .isLessThan(0.035);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 15, 30})
    void theThresholdForAShareMakesThatShareHigh(int percent) {
        double threshold = FITTED.studies().highFor().get(percent - 1);
        double share = Simulation.PREVALENCE * high(OTHERS.withCancer(Mix.ASSUMED), threshold)
                + (1 - Simulation.PREVALENCE) * high(OTHERS.withoutCancer(Mix.ASSUMED), threshold);
        assertThat(share).isCloseTo(percent / 100.0, within(0.03));
    }

    @ParameterizedTest
    @CsvSource({"0.05, 0.2", "0.2, 0.5", "0.5, 1"})
    void aStudysScoreIsTheShareOfCancersAmongItsLike(double from, double to) {
        List<MadeStudy> with = OTHERS.withCancer(Mix.ASSUMED);
        List<MadeStudy> alike = Stream.concat(
                        OTHERS.withoutCancer(Mix.ASSUMED).stream(),
                        with.stream().limit(with.size() / 2))
                .filter(study -> from <= study.evidence().score(FITTED)
                        && study.evidence().score(FITTED) < to)
                .toList();

        assertThat(alike.stream()
                        .mapToDouble(study -> study.evidence().score(FITTED))
                        .average()
                        .orElseThrow())
                .isCloseTo(Statistics.share(alike, study -> study.cancerScore().isPresent()), within(0.06));
    }

    private static double high(List<MadeStudy> studies, double threshold) {
        Thresholds thresholds = FITTED.movedTo(FITTED.medium(), threshold);
        return Statistics.share(studies, study -> study.evidence().priority(thresholds) == Priority.HIGH);
    }

    private static List<Outcome> scores(long seed) {
        var random = new Random(seed);
        Map<Label, Double> typical = Map.of(Label.NORMAL, -4.0, Label.BENIGN, -2.0, Label.MALIGNANT, 1.0);
        return IntStream.range(0, 15_000)
                .mapToObj(i -> {
                    Label label = List.of(Label.values()).get(i % 3);
                    double logOdds = typical.get(label) + 1.5 * random.nextGaussian();
                    return Outcomes.outcome(label, 1 / (1 + Math.exp(-logOdds)), "", "patient " + i);
                })
                .toList();
    }
}
