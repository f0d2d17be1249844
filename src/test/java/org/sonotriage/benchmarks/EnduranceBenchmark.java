package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** 10,000 images in a row, faster than they can be analysed: memory and intake time must not grow with the backlog. */
class EnduranceBenchmark {
    private static final int IMAGES = Integer.getInteger("images", 10_000);
    private static final int STUDY_SIZE = 20;
    private static final int TENTH = IMAGES / 10;

    @TempDir
    Path data;

    @Test
    void memoryAndIntakeTimeStayFlat() throws IOException {
        List<Picture> pictures = IntStream.range(0, STUDY_SIZE)
                .mapToObj(seed ->
                        new Phantom(seed % 5 == 0 ? Phantom.Kind.IRREGULAR_MASS : Phantom.Kind.NO_LESION, seed).scan())
                .toList();
        try (Served service = Served.in(data)) {
            Http metrics = Http.to(service);
            List<Long> intake = new ArrayList<>();
            Scanner scanner = null;
            for (int tenth = 0; tenth < 10; tenth++) {
                var micros = new long[TENTH];
                for (int i = 0; i < TENTH; i++) {
                    scanner = i % STUDY_SIZE == 0 ? Scans.scanner() : scanner;
                    DataSet image = scanner.capture(pictures.get(i % STUDY_SIZE), 0.08);
                    long start = System.nanoTime();
                    service.send(image);
                    micros[i] = (System.nanoTime() - start) / 1000;
                }
                Arrays.sort(micros);
                intake.add(micros[TENTH / 2]);
                System.out.printf(
                        "sent %5d: backlog %5d, median intake %5.1f ms, resident %4d MB%n",
                        (tenth + 1) * TENTH,
                        waiting(metrics),
                        micros[TENTH / 2] / 1e3,
                        service.process().residentMegabytes());
            }
            for (int left = waiting(metrics) / TENTH * TENTH; left >= 0; left -= TENTH) {
                int goal = left;
                await().atMost(Duration.ofMinutes(30))
                        .pollInterval(Duration.ofSeconds(2))
                        .until(() -> waiting(metrics) <= goal);
                System.out.printf(
                        "analysed %5d: resident %4d MB%n",
                        IMAGES - left, service.process().residentMegabytes());
            }
            var results = new Results(data.resolve("results"));
            await().atMost(Run.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> results.files("", "SR").size() == IMAGES / STUDY_SIZE);
            System.out.printf("peak resident %d MB%n", service.process().peakMegabytes());

            assertThat(service.process().peakMegabytes()).isLessThan(1000);
            assertThat(intake.get(9)).isLessThan(intake.get(1) * 3 / 2);
        }
    }

    private static int waiting(Http service) {
        return (int) Double.parseDouble(service.get("/q/metrics")
                .body()
                .replaceAll("(?s).*sonotriage_queue_depth\\{destination=\"\",queue=\"analysis\",?} (\\S+).*", "$1"));
    }
}
