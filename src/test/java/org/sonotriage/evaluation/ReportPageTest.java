package org.sonotriage.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;
import static org.sonotriage.evaluation.metrics.Outcomes.outcome;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Thresholds;

class ReportPageTest {
    @Test
    void thePlotsOfAWorkedExample() {
        Plots plots = Plots.of(
                List.of(
                        outcome(MALIGNANT, 0.9, null),
                        outcome(MALIGNANT, 0.3, null),
                        outcome(BENIGN, 0.3, null),
                        outcome(BENIGN, 0.1, null),
                        outcome(NORMAL, 0.9, null)),
                new Thresholds(0.1, 0.5, 0.3, 0.7));
        assertThat(plots.roc()).isEqualTo("0.0,100.0 0.0,50.0 50.0,0.0 100.0,0.0");
        assertThat(plots.operatingPoints())
                .extracting(Plots.Dot::x, Plots.Dot::y)
                .containsExactly(tuple(50.0, 0.0), tuple(0.0, 50.0));
        assertThat(plots.reliability())
                .containsExactlyInAnyOrder(
                        new Plots.Dot(10, 100, "1"), new Plots.Dot(30, 50, "2"), new Plots.Dot(90, 0, "1"));
    }

    @Test
    void aSetOfNothingButFailedCancersStillGetsAPage() throws IOException {
        List<Outcome> outcomes = Collections.nCopies(13, outcome(MALIGNANT, null, null));
        PackManifest pack = PackManifest.read(Path.of("models/default"));
        assertThat(ReportPage.of(
                        AccuracyReport.of(
                                Selection.of(
                                        outcomes.stream().map(Outcome::truth).toList()),
                                outcomes,
                                pack,
                                Evaluation.Mode.AUTOMATIC),
                        outcomes,
                        pack.thresholds()))
                .contains(
                        "13 images not analysed (0 normal, 0 benign, 13 malignant)",
                        "No normal image was scored",
                        "No benign image was scored",
                        "of no stated source",
                        "plots need both",
                        "No studies were simulated",
                        "Missed cancers: 13",
                        "The worst 12")
                .doesNotContain("NaN", "Poor outlines", "<image");
    }
}
