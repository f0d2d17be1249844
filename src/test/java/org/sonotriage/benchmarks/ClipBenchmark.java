package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

/** One uncompressed clip through {@code analyze}, with its start. Not part of the test run: see docs/performance.md. */
class ClipBenchmark {
    @TempDir
    Path folder;

    private record Cost(double seconds, long megabytes) {}

    @Test
    void twoCoresAreNearlyTwiceAsFastAsOne() throws IOException {
        assertThat(cost(300, "0").seconds / cost(300, "0,1").seconds).isGreaterThanOrEqualTo(1.7);
    }

    @Test
    void tenTimesTheFramesTakeNoMoreMemory() throws IOException {
        assertThat((double) cost(1000, "0,1").megabytes / cost(100, "0,1").megabytes)
                .isLessThan(1.1);
    }

    private Cost cost(int frames, String cores) throws IOException {
        Picture real = RealData.testFold().getFirst().picture().grey().resize(677, 480);
        Path clip = Scans.write(Scans.cine(Scans.scanner(), Scans.sweep(real, frames)), folder.resolve("clip"));
        long start = System.nanoTime();
        long megabytes = SpeedBenchmark.peakOf(Run.of(
                "taskset", "--cpu-list", cores, "./sonotriage", "analyze", clip, "--out", folder.resolve("out")));
        var cost = new Cost((System.nanoTime() - start) / 1e9, megabytes);
        System.out.printf("%4d frames on cores %-3s %5.1f s %4d MB%n", frames, cores, cost.seconds, cost.megabytes);
        return cost;
    }
}
