package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.scan.calipers.CaliperTrial;

/** Not part of the test run. docs/calipers.md has its command and its figures. */
class CalipersBenchmark {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void calipersAreFoundWhereTheyAreFlagged(boolean testFold) throws IOException {
        var trial = CaliperTrial.on(CaliperTrial.images().stream()
                .filter(image -> Objects.equals(image.fold(), 0) == testFold)
                .toList());

        System.out.printf("%s: %s%n", testFold ? "Fold 0" : "Folds 1 to 4", trial);
        assertThat(trial.foundShare()).isGreaterThanOrEqualTo(0.95);
        assertThat(trial.falseShare()).isLessThanOrEqualTo(0.03);
    }
}
