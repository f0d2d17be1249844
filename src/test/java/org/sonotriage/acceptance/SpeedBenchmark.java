package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Scanner;
import org.sonotriage.evaluation.LabelledImage;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;
import org.sonotriage.testing.Served;

/** Not part of the test run. docs/performance.md has its command and its figures. */
class SpeedBenchmark {
    private static final int STUDY_SIZE = 21;

    @TempDir
    Path folder;

    private interface Work {
        void run() throws IOException;
    }

    @Test
    void realImagesThroughEachDoor() throws IOException {
        List<LabelledImage> images = RealData.testFold();
        Scanner scanner = null;
        for (int i = 0; i < images.size(); i++) {
            scanner = i % STUDY_SIZE == 0 ? Scans.scanner() : scanner;
            Scans.write(scanner.capture(images.get(i).picture(), 0.07), folder.resolve("bare/" + i));
            Scans.write(
                    scanner.capture(Screens.BLACK.around(images.get(i).picture()), null),
                    folder.resolve("screens/" + i));
        }
        int studies = images.size() / STUDY_SIZE;
        time("analyze, one image", 1, () -> analyze("bare/0", 1));
        time("analyze, bare images", images.size(), () -> analyze("bare", images.size()));
        time("analyze, whole RGB screens", images.size(), () -> analyze("screens", images.size()));
        time(
                "evaluate",
                images.size(),
                () -> Run.sonotriage("evaluate", RealData.manifest(), "--folds", 0, "--out", folder.resolve("out"))
                        .finish()
                        .succeeded());
        try (Served service = Served.in(folder.resolve("data"))) {
            var delivered = new Results(folder.resolve("data/results"));
            time("C-STORE to results, with 2 s of quiet", images.size(), () -> {
                time(
                        "  of which intake",
                        images.size(),
                        () -> Run.of(
                                        "storescu",
                                        "-aec",
                                        "SONOTRIAGE",
                                        "127.0.0.1",
                                        service.dicomPort(),
                                        "+sd",
                                        folder.resolve("bare"))
                                .env("TCP_NODELAY", "1")
                                .finish()
                                .succeeded());
                await().atMost(Duration.ofMinutes(5))
                        .ignoreExceptions()
                        .until(() -> delivered.files("", "SR").size() >= studies);
            });
        }
    }

    private void analyze(String in, int count) throws IOException {
        assertThat(Results.analyze(folder.resolve(in), folder.resolve("out")).images())
                .filteredOn(image -> image.get("score").isNumber())
                .hasSize(count);
    }

    private static void time(String what, int images, Work work) throws IOException {
        long start = System.nanoTime();
        work.run();
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf("%-40s %6.1f s %6.1f images/s%n", what, seconds, images / seconds);
    }
}
