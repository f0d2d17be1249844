package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.imaging.Bm3d;
import org.sonotriage.imaging.DenoisingTrial;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.RealData;

/** Not part of the test run. docs/methods.md has its command and its figures. */
class Bm3dBenchmark {
    @ParameterizedTest
    @CsvSource({"0, 128, 12", "60, 256, 12", "120, 512, 12", "180, 512, 25"})
    void asGoodAsThePackageInHalfItsTime(int image, int side, double deviation, @TempDir Path folder)
            throws IOException {
        Picture clean = RealData.testFold().get(image).picture().grey().resize(side, side);
        Bm3d.denoise(clean, deviation);

        var trial = DenoisingTrial.of(clean, deviation, folder);

        System.out.printf("%d px, deviation %.0f: %s%n", side, deviation, trial);
        assertThat(trial.ours()).isGreaterThan(trial.theirs() - 0.5);
        assertThat(trial.ourSeconds()).isLessThan(trial.theirSeconds() / 2);
    }
}
