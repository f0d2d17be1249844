package org.sonotriage.evaluation.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;
import static org.sonotriage.evaluation.metrics.Outcomes.outcome;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.metrics.Accuracy.Estimate;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.Priority;

class ExaminationsTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.5, 0.2, 0.4, 0.9, null, null);

    @Test
    void oneFalseMarkInFiftyImagesCostsWhatTheoryGivesAndTheIntervalKnowsThatItIsOnePatient() {
        List<Outcome> outcomes = IntStream.range(0, 60)
                .mapToObj(i -> outcome(i < 50 ? NORMAL : MALIGNANT, i == 0 ? 0.9 : i < 50 ? 0.0 : 0.5, "", "" + i))
                .toList();
        double falseWithout = 1 - Math.pow(0.98, 20);
        double falseWith = 1 - Math.pow(0.98, 19);

        Estimate auc = ExaminationAuc.estimate(outcomes, THRESHOLDS).orElseThrow();

        assertThat(auc.value()).isCloseTo(1 - falseWithout + falseWithout * falseWith / 2, within(0.015));
        assertThat(auc.low()).isLessThan(0.65);
        assertThat(auc.high()).isEqualTo(1);
    }

    @Test
    void unreadableImagesMakeNoExamination() {
        List<Outcome> outcomes =
                List.of(outcome(MALIGNANT, 0.9, null), outcome(BENIGN, null, null), outcome(NORMAL, null, null));

        assertThat(Examinations.of(outcomes, THRESHOLDS)).isEqualTo(new Examinations(null, null, null, List.of()));
    }

    @Test
    void aRealPatientIsAGroupOfSeveralImagesFromASourceThatNamesPatients() {
        List<Outcome> outcomes = List.of(
                outcome(NORMAL, 0.0, "North", "1"),
                outcome(BENIGN, null, "North", "1"),
                outcome(MALIGNANT, 0.3, "South", "1"),
                outcome(BENIGN, 0.1, "South", "1"),
                outcome(BENIGN, 0.9, "South", "2"),
                outcome(BENIGN, 0.9, "BUSI", "3"),
                outcome(BENIGN, 0.9, "BUSI", "3"));

        assertThat(Patient.in(outcomes, THRESHOLDS))
                .extracting(Patient::source, Patient::label, Patient::score, Patient::priority)
                .containsExactly(
                        tuple("South", MALIGNANT, 0.3, Priority.MEDIUM),
                        tuple("North", BENIGN, 0.0, Priority.UNASSESSED));
    }
}
