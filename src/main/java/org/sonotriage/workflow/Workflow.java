package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jboss.logging.Logger;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.study.Study;

/** Intake, analysis, closing and delivery, which meet only in the database. It needs Quarkus to be running. */
public final class Workflow implements Closeable {
    private static final Logger LOG = Logger.getLogger(Workflow.class);
    private static final int MOST_ANALYSTS = 16;

    private final DicomServer server;
    private final StoredResults results;
    private final List<Worker> workers = new ArrayList<>();

    public Workflow(Settings settings, List<Route> routes, Analyser analyser, DicomServer server, Clock clock) {
        this.server = server;
        var spool = new Spool(settings.data().resolve(DataFolder.SPOOL));
        results = new StoredResults(spool, analyser.pack());
        var publisher = new Publisher(routes, results, clock);
        List<Worker> analysts = IntStream.range(
                        0, Math.min(MOST_ANALYSTS, Runtime.getRuntime().availableProcessors()))
                .mapToObj(i -> new Worker("analysis", new AnalysisStep(analyser, results, clock)))
                .toList();
        workers.addAll(analysts);
        workers.add(new Worker("closing of studies", new ClosingStep(results, publisher, clock)));
        routes.forEach(route ->
                workers.add(new Worker("delivery to " + route.name(), new DeliveryStep(route, publisher, clock))));
        warnOfStranded(routes);
        server.start(new Intake(
                Admission.of(settings), spool, settings.quietPeriod(), clock, () -> analysts.forEach(Worker::wake)));
    }

    public int dicomPort() {
        return server.port();
    }

    /** Whether every study is closed and every result delivered. */
    public boolean isIdle() {
        return QuarkusTransaction.requiringNew()
                .call(() -> StudyRow.count("closeAt is not null") + OutboxRow.count("dueAt is not null") == 0);
    }

    public List<Study> studies() {
        return QuarkusTransaction.requiringNew()
                .call(() -> StudyRow.<StudyRow>list("order by id").stream()
                        .map(results::studyOf)
                        .toList());
    }

    @Override
    public void close() throws IOException {
        server.close();
        workers.forEach(Worker::askToStop);
        try {
            for (Worker worker : workers) {
                // Work that is cut short is rolled back, and done after the next start.
                worker.awaitStop(Duration.ofSeconds(5));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void warnOfStranded(List<Route> routes) {
        List<String> names = routes.stream().map(Route::name).toList();
        long stranded = QuarkusTransaction.requiringNew()
                .call(() -> OutboxRow.count("dueAt is not null and destination not in ?1", names));
        if (stranded > 0) {
            LOG.warnf("%d results wait for a destination that is not in use now", stranded);
        }
    }
}
