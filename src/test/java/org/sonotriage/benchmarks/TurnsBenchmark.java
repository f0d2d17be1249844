package org.sonotriage.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** How long a lone cancer's alert takes behind other work. Not part of the test run: see docs/performance.md. */
class TurnsBenchmark {
    private final List<String> alerts = new CopyOnWriteArrayList<>();

    @Test
    void aLoneCancerDoesNotWaitForTheBacklog(@TempDir Path data) throws IOException {
        HttpServer ris = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ris.createContext("/", exchange -> {
            alerts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        ris.start();
        try (Served service = Served.start(Run.sonotriage("serve", "--data", data, "--quiet-period", "2s")
                .env(
                        "SONOTRIAGE_WEBHOOK",
                        "http://127.0.0.1:" + ris.getAddress().getPort())
                .env("SONOTRIAGE_WEBHOOK_SECRET", "the benchmark's secret"))) {
            secondsToAlert(service);
            System.out.printf("Idle: %.1f s%n", secondsToAlert(service));

            assertThat(shareBehind("600 images", longStudy(), service)).isLessThanOrEqualTo(0.2);
            assertThat(shareBehind("3 clips of 400 frames", clips(), service)).isLessThanOrEqualTo(0.2);
            Http.to(service)
                    .logIn("admin", Http.firstPassword(data))
                    .get("/q/metrics")
                    .body()
                    .lines()
                    .filter(line -> line.contains("seconds_max{stage=\"closing\""))
                    .forEach(System.out::println);
        } finally {
            ris.stop(0);
        }
    }

    /** Of the time from the backlog's last image to its last report. */
    private double shareBehind(String what, List<DataSet> backlog, Served service) throws IOException {
        service.send(backlog.toArray(DataSet[]::new));
        long start = System.nanoTime();
        double alert = secondsToAlert(service);
        backlog.stream()
                .map(image -> image.text(Tag.STUDY_INSTANCE_UID))
                .distinct()
                .forEach(study -> service.process().awaitOutput("Study " + study + " is"));
        double all = (System.nanoTime() - start) / 1e9;
        System.out.printf("Behind %s: %.1f s of %.1f, or %.1f%%%n", what, alert, all, 100 * alert / all);
        return alert / all;
    }

    /** From the start of sending its one image. */
    private double secondsToAlert(Served service) throws IOException {
        DataSet cancer = Scans.still(Scans.MASS);
        long start = System.nanoTime();
        service.send(cancer);
        await().atMost(Run.PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> alerts.stream().anyMatch(alert -> alert.contains(cancer.text(Tag.STUDY_INSTANCE_UID))));
        return (System.nanoTime() - start) / 1e9;
    }

    private static List<DataSet> longStudy() throws IOException {
        Scanner scanner = Scans.scanner();
        List<DataSet> study = new ArrayList<>();
        for (LabelledImage image :
                LabelledImage.outsideTestSet(Manifest.read(RealData.manifest())).subList(0, 600)) {
            study.add(scanner.capture(image.picture().grey(), 0.08));
        }
        return study;
    }

    private static List<DataSet> clips() {
        return IntStream.range(0, 3)
                .mapToObj(_ -> Scans.cine(Scans.scanner(), Scans.sweep(Scans.CYST, 400)))
                .toList();
    }
}
