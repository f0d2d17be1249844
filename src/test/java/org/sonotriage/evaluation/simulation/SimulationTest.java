package org.sonotriage.evaluation.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;
import static org.sonotriage.evaluation.metrics.Outcomes.outcome;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest.Thresholds;

class SimulationTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.5, 0.2, 0.4, 0.9, null, null);
    private static final Outcome QUIET = outcome(NORMAL, 0.0, null);
    private static final Outcome CANCER = outcome(MALIGNANT, 0.95, null);

    @Test
    void theQueueAgreesWithTheoryAndRepeatsItself() {
        Simulation simulation = Simulation.of(List.of(QUIET, CANCER), THRESHOLDS);
        Waits queue = simulation.queue();
        // M/M/1: P(wait > t) = load * exp(-(1 - load) * t / reading). At the head, only HIGH's own load counts.
        assertThat(queue.waits().get("all").firstComeFirstServed().median())
                .isCloseTo(5 * Math.log(2 * 0.9) / (1 - 0.9), withinPercentage(10));
        assertThat(queue.waits().get("cancers").prioritised().median())
                .isCloseTo(5 * Math.log(2 * 0.9) / (1 - 0.045), withinPercentage(10));
        assertThat(queue.waits()).doesNotContainKey("missedCancers");
        assertThat(Simulation.of(List.of(QUIET, CANCER), THRESHOLDS)).isEqualTo(simulation);
    }

    @Test
    void aMissedCancerCountsAsMissedEvenWhenFalseMarksRaiseItsStudy() {
        var waits = Simulation.of(List.of(outcome(NORMAL, 0.3, null), outcome(MALIGNANT, 0.1, null)), THRESHOLDS)
                .queue()
                .waits();
        assertThat(waits.get("missedCancers").studies()).isCloseTo(5000, withinPercentage(5));
        assertThat(waits.get("missedCancers")).isEqualTo(waits.get("mediumCancers"));
    }

    @Test
    void aBenignLesionsViewsGoTogetherAndACancerNeverConfirmsItself() {
        var maker = new StudyMaker(
                List.of(QUIET, outcome(BENIGN, 0.0, null), outcome(BENIGN, 0.8, null), outcome(MALIGNANT, 0.8, null)));
        Shares benign = Shares.of(maker.withoutCancer(Mix.FOUR_BENIGN), THRESHOLDS);
        assertThat(benign.high()).isCloseTo(15 / 16.0, within(0.02));
        assertThat(benign.medium()).isZero();
        assertThat(Shares.of(maker.withCancer(Mix.NO_BENIGN), THRESHOLDS).medium())
                .isEqualTo(1);
    }

    @Test
    void aSetThatLacksAClassSaysWhatItCannotGive() {
        Simulation benignOnly = Simulation.of(List.of(outcome(BENIGN, 0.3, null)), THRESHOLDS);
        assertThat(benignOnly.studies().get("assumed")).isEqualTo(new Simulation.Studies(new Shares(0, 0, 1, 0), null));
        assertThat(benignOnly.queue()).isNull();
        assertThat(Simulation.of(List.of(CANCER), THRESHOLDS).text()).startsWith("No studies were simulated");
    }
}
