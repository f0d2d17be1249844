package org.sonotriage.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.sonotriage.evaluation.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.LabelledImage.Label.NORMAL;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Likeness;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.evaluation.LabelledImage.Label;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Source;

class FigureTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.5, 0.2, 0.7);

    @Test
    void aWorkedExampleInWhichOneCancerWasNotAnalysed() {
        List<Outcome> outcomes = List.of(
                outcome(MALIGNANT, 0.95, 0.8),
                outcome(MALIGNANT, null, 0.0),
                outcome(BENIGN, 0.25, 1.0),
                outcome(BENIGN, 0.0, 0.6),
                outcome(NORMAL, 0.9, null));
        double[] figures = Arrays.stream(Figure.values())
                .mapToDouble(figure -> figure.of(outcomes, THRESHOLDS))
                .toArray();
        double iou = (0.8 / 1.2 + 0 + 1 + 0.6 / 1.4) / 4;
        double calibrationError = (0.05 + 1 + 0.25) / 4;
        assertThat(figures)
                .containsExactly(
                        new double[] {
                            0.6, iou, 2.5 / 4, 0.75, 0.5, 0, 0.5, 0.5, 0.5, 1, calibrationError, Double.NaN, Double.NaN
                        },
                        within(1e-9));
        assertThat(Accuracy.of(outcomes, THRESHOLDS).notAnalysed()).isEqualTo(1);
        assertThat(Accuracy.of(outcomes.subList(0, 2), THRESHOLDS).figures())
                .containsKey("dice")
                .doesNotContainKey("auc");
    }

    @Property(seed = "14")
    void theAucIsTheShareOfPairsInTheRightOrder(@ForAll long seed) {
        var random = new Random(seed);
        double[] malignant =
                random.ints(1 + random.nextInt(20), 0, 8).asDoubleStream().toArray();
        double[] benign =
                random.ints(1 + random.nextInt(20), 0, 6).asDoubleStream().toArray();
        double pairs = Arrays.stream(malignant)
                .flatMap(m -> Arrays.stream(benign).map(b -> (Math.signum(m - b) + 1) / 2))
                .average()
                .orElseThrow();
        assertThat(Figure.auc(malignant, benign)).isCloseTo(pairs, within(1e-9));
    }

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

    static Outcome outcome(Label label, Double score, Double dice) {
        var result = new ImageResult(
                "",
                Source.of(new DataSet()),
                Eligibility.Kind.BREAST,
                score == null ? ImageResult.Status.FAILED : ImageResult.Status.ANALYSED,
                null,
                score,
                1,
                List.of(),
                Likeness.UNKNOWN,
                false);
        return new Outcome(
                new LabelledImage(Path.of(""), null, label, "", label + " " + score, null, Set.of(), null),
                result,
                dice,
                null);
    }
}
