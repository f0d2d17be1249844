package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;

/** That it runs and fills every cell. What is in them is for a quiet machine to say. */
class BenchIT {
    @TempDir
    Path work;

    @Test
    void eachMeasureGetsAFigureAndEachYardstickARatio() {
        Run bench = Run.sonotriage("bench", "--images", 2, "--work", work, "--orthanc", Peers.program("Orthanc"))
                .env("SONOTRIAGE_PYTHON", Peers.python())
                // A site's own settings must not reach the service under measurement.
                .env("SONOTRIAGE_SHADOW", "true")
                .finish()
                .succeeded();

        assertThat(bench.output()).contains("SIMULATED");
        assertThat(bench.output().lines().filter(line -> line.matches("\\|[^|]+\\| [0-9.]+ .*")))
                .hasSize(8)
                .filteredOn(line -> line.contains("against"))
                .hasSize(4)
                .allMatch(line -> line.matches(".* [0-9.]+x *\\|"));
        assertThat(work).isEmptyDirectory();
    }

    @Test
    void aCountPastItsLimitIsRefused() {
        Run.sonotriage("bench", "--images", 3001).finish().refused("--images takes 1 to 3000");
    }
}
