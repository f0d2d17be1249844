package org.sonotriage.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Outcomes;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.testing.Scans;

class ComparisonTest {
    @Test
    void aSmallSteadyGainShowsThroughAWideSpreadOfImages() throws IOException {
        PackManifest pack = PackManifest.read(Scans.PACK);

        Table table = new Comparison(pack, outcomes(0.01), pack, outcomes(0)).table();

        assertThat(table.rows())
                .contains(
                        List.of("Dice", "0.485", "0.475", "+0.010 (+0.010 to +0.010)"),
                        List.of("AUC", "0.550", "0.550", "+0.000 (+0.000 to +0.000)"));
        assertThat(table.rows().get(0)).startsWith("Examination AUC").endsWith("+0.000 (+0.000 to +0.000)");
    }

    private static List<Outcome> outcomes(double gain) {
        return IntStream.range(0, 20)
                .mapToObj(i -> Outcomes.outcome(
                        LabelledImage.Label.valueOf(i % 2 == 0 ? "BENIGN" : "MALIGNANT"), i / 20.0, i / 20.0 + gain))
                .toList();
    }
}
