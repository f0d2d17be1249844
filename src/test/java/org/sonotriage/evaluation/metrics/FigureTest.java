package org.sonotriage.evaluation.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;
import static org.sonotriage.evaluation.metrics.Outcomes.outcome;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.inference.PackManifest.Thresholds;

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
                            Double.NaN,
                            0.6,
                            iou,
                            2.5 / 4,
                            0.75,
                            0.5,
                            0,
                            0.5,
                            0.5,
                            0.5,
                            1,
                            calibrationError,
                            Double.NaN,
                            Double.NaN
                        },
                        within(1e-9));
        assertThat(Accuracy.of(outcomes, THRESHOLDS).notAnalysed()).isEqualTo(1);
        assertThat(Accuracy.of(outcomes.subList(0, 2), THRESHOLDS).figures())
                .containsKey("dice")
                .doesNotContainKey("auc");
    }

    @Test
    void filesThatCouldNotBeReadEarnNoFigure() {
        List<Outcome> outcomes =
                List.of(outcome(MALIGNANT, 0.9, null), outcome(BENIGN, null, null), outcome(NORMAL, null, null));

        assertThat(Accuracy.of(outcomes, THRESHOLDS).figures())
                .containsKey("sensitivityAtMedium")
                .doesNotContainKeys("auc", "specificityAtMedium", "specificityAtHigh", "normalsMarked");
    }

    @Property(seed = "15", tries = 50)
    void benignAndNormalFilesThatCouldNotBeReadMoveNoFigureOnScores(@ForAll long seed) {
        var random = new Random(seed);
        Thresholds thresholds = THRESHOLDS.unfamiliarFrom(1.0);
        List<Outcome> read = IntStream.range(0, 12)
                .mapToObj(i -> outcome(List.of(Label.values()).get(i % 3), random.nextDouble(), null))
                .toList();
        List<Outcome> all = new ArrayList<>(read);
        all.add(outcome(BENIGN, null, null));
        all.add(outcome(NORMAL, null, null));

        for (Figure figure : Figure.values()) {
            assertThat((Double) figure.of(all, thresholds)).as(figure.title).isEqualTo((Double)
                    figure.of(read, thresholds));
        }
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
        assertThat(Statistics.auc(malignant, benign)).isCloseTo(pairs, within(1e-9));
    }
}
