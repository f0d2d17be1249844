package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.analysis.Findings;
import org.sonotriage.cli.TestSettings;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.ResultKind;
import org.sonotriage.scan.Pane;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

/** The whole workflow on a test clock. A picture's width stands in for the networks, so that scores are known. */
@QuarkusTestResource(TestDatabase.class)
abstract class Ward {
    enum Shows {
        NOTHING(200, 0),
        DOUBT(260, -1.5),
        SUSPICION(320, 0.2),
        CANCER(380, 9),
        CRASH(440, 0);

        final int width;
        final double logOdds;

        Shows(int width, double logOdds) {
            this.width = width;
            this.logOdds = logOdds;
        }
    }

    final TestClock clock = new TestClock();
    final Mailbox pacs = new Mailbox();
    final Mailbox webhook = new Mailbox();
    final List<Shows> analysed = new CopyOnWriteArrayList<>();
    final List<Route> routes = new ArrayList<>();
    final Map<String, String> settings = new HashMap<>();
    Path data;
    Workflow workflow;
    private int pictures;

    @BeforeEach
    void startEmpty() throws IOException {
        QuarkusTransaction.requiringNew()
                .run(() -> Queries.update("truncate hold, study, contact, forgotten_image cascade"));
        data = Files.createTempDirectory("sonotriage-test-");
        settings.put("data", data.toString());
        DataFolder.open(data).close();
        routes.add(new Route("main", pacs, Set.of(ResultKind.SEG, ResultKind.SR), false, null));
        routes.add(new Route("webhook", webhook, Set.of(), false, Route.AlertFormat.JSON));
        restart();
    }

    @AfterEach
    void stop() throws IOException {
        workflow.close();
        PathUtils.deleteDirectory(data);
    }

    void restart(String... changes) throws IOException {
        if (workflow != null) {
            workflow.close();
        }
        for (String change : changes) {
            settings.put(change.split("=", 2)[0], change.split("=", 2)[1]);
        }
        Settings read = TestSettings.of(settings);
        // Its own calibration, so that a new default pack changes no priority here.
        PackManifest fixed = PackManifest.read(Scans.PACK)
                .calibrated(new PackManifest.Calibration(0.7, -0.4), new PackManifest.Thresholds(0.2, 0.3, 0.07, 0.37));
        var thresholds = fixed.thresholds();
        PackManifest pack = fixed.with(
                thresholds.movedTo(thresholds.medium(), read.highThreshold().orElse(thresholds.high())));
        workflow = new Workflow(read, List.copyOf(routes), new Analyser(pack, this::find), Device.CPU, clock);
    }

    static Scanner scanner(String patient) {
        return new Scanner(patient, "US BREAST");
    }

    DataSet image(Scanner scanner, Shows shows) {
        int top = 3 * pictures++;
        return scanner.capture(Scans.PLAIN.crop(new Box(0, top, shows.width, top + 200)), 0.08);
    }

    Status offer(String caller, DataSet image) {
        DicomFile file = DicomFile.of(image);
        return workflow.store(
                new Sender(caller, false),
                new DicomFile.Head(file.sopClassUid(), file.sopInstanceUid(), file.syntax()),
                new ByteArrayInputStream(DataSetWriter.write(image, file.syntax())));
    }

    void send(DataSet... images) {
        for (DataSet image : images) {
            assertThat(offer("SCANNER", image)).isEqualTo(Status.SUCCESS);
        }
    }

    /** Lets the quiet period pass, and waits until all that is not held has been closed. */
    void close() {
        awaitNone("select from image where due_at is not null");
        clock.advance(Duration.ofMinutes(3));
        awaitNone("select from study where close_at is not null and hold_id is null");
    }

    void closeAndDeliver() {
        close();
        awaitNone("select from outbox join study on study.id = study_id where due_at is not null and hold_id is null");
    }

    static void awaitNone(String select) {
        awaitThat(() -> column("select count(*) from (" + select + ") as found").equals(List.of("0")));
    }

    static void awaitThat(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Run.PATIENCE)
                .until(condition);
    }

    static List<String> column(String select) {
        return QuarkusTransaction.requiringNew()
                .call(() -> Queries.list(Object.class, select).stream()
                        .map(String::valueOf)
                        .toList());
    }

    static long id(String select) {
        return Long.parseLong(column(select).get(0));
    }

    static long studyOf(String patient) {
        return id("select id from study where patient_id = '" + patient + "'");
    }

    List<String> spooled() {
        return Spool.of(workflow.settings()).namesOlderThan(Instant.now().plusSeconds(60));
    }

    private Findings find(Pane pane) {
        Shows shows = Stream.of(Shows.values())
                .min(Comparator.comparing(
                        each -> Math.abs(each.width - pane.grey().width())))
                .orElseThrow();
        analysed.add(shows);
        return switch (shows) {
            case NOTHING -> Findings.of(List.of());
            case CRASH -> throw new OutOfMemoryError("as a poisonous image would");
            default ->
                Findings.of(List.of(new Candidate(
                        Mask.where(new Box(40, 40, 90, 80), (x, y) -> true), 1, shows.logOdds, List.of())));
        };
    }
}
