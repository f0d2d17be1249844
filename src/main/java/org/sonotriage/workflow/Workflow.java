package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.Closeable;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.net.Occupancy;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.Study;

/** Intake, analysis, closing, delivery and retention, which meet only in the database. It needs Quarkus to be running. */
public final class Workflow implements Closeable {
    private static final Logger LOG = Logger.getLogger(Workflow.class);
    private static final int MOST_ANALYSTS = 16;
    private static final Duration BRISK = Duration.ofMillis(250);
    private static final Duration LEISURELY = Duration.ofSeconds(2);
    private static final Duration TO_FINISH = Duration.ofSeconds(25);

    private final Settings settings;
    private final List<Route> routes;
    private final Device device;
    private final Assembler assembler;
    private final Contacts contacts;
    private final Intake intake;
    private final DicomDoor door;
    private final Actions actions;
    private final List<Worker> workers = new ArrayList<>();
    private @Nullable Long stopBy;

    /** @param device where the analyser's networks run */
    public Workflow(Settings settings, List<Route> routes, Analyser analyser, Device device, Clock clock) {
        this.settings = settings;
        this.routes = routes;
        this.device = device;
        var spool = Spool.of(settings);
        assembler = new Assembler(spool, analyser.pack(), clock);
        contacts = new Contacts(clock);
        var holds = new Holds(assembler, clock);
        var alerts = new Alerts(settings, routes, clock);
        var publisher = new Publisher(routes, assembler, clock);
        Map<String, DeliveryStep> deliveries = routes.stream()
                .collect(Collectors.toMap(Route::name, route -> new DeliveryStep(route, settings, publisher, clock)));
        actions = new Actions(holds, alerts, deliveries, clock);
        new Upgrade(assembler).run();

        List<Worker> couriers = deliveries.entrySet().stream()
                .flatMap(each ->
                        each.getValue().lanes().map(lane -> start("delivery to " + each.getKey(), BRISK, lane)))
                .toList();
        var closing = new ClosingStep(assembler, publisher, alerts, settings.shadow(), clock);
        Worker closer = start("closing of studies", BRISK, closing.waking(couriers));
        var analysis = new AnalysisStep(
                analyser, assembler, alerts, settings.skipPriors(), new ReentrantReadWriteLock(true), clock);
        var burst = new Burst(System::nanoTime);
        List<Worker> analysts = Stream.generate(
                        () -> start("analysis", BRISK, burst.before(analysis).waking(List.of(closer))))
                .limit(Math.min(MOST_ANALYSTS, device.lanes()))
                .toList();
        start("retention", LEISURELY, new RetentionStep(settings, spool, clock));
        start("record of callers", LEISURELY, contacts);

        var registry = new Registry(settings, routes, holds, alerts, spool, clock);
        intake = new Intake(spool, registry, routes.stream().anyMatch(Route::originals), () -> {
            burst.noteArrival();
            analysts.forEach(Worker::wake);
        });
        door = new DicomDoor(Admission.of(settings), intake, contacts);
        Meters.watch(routes, spool, clock);
        Meters.watch(door::occupancy);
        warnOfStranded();
    }

    /** What a DICOM server calls. */
    public StorageService storageService() {
        return door;
    }

    /** Intake for a sender that another door has admitted. Success means durable. */
    public Status store(Sender sender, DicomFile.Head head, InputStream dataSet) {
        contacts.admitted(sender.name());
        return door.accepts(head.sopClassUid())
                ? intake.take(sender, head, dataSet)
                : new Status(0x0122, "this node does not take " + SopClass.titleOf(head.sopClassUid()));
    }

    public Actions actions() {
        return actions;
    }

    public Settings settings() {
        return settings;
    }

    public Clock clock() {
        return assembler.clock();
    }

    public PackManifest pack() {
        return assembler.pack();
    }

    public Device device() {
        return device;
    }

    public List<Route> routes() {
        return routes;
    }

    public Optional<String> intakeObstacle() {
        return assembler.spool().obstacle();
    }

    public Occupancy associations() {
        return door.occupancy();
    }

    /** Only a restart frees a thread that hangs in a codec or a network. */
    public boolean isStuck() {
        return workers.stream().anyMatch(Worker::isStuck);
    }

    /** Whether every study is closed and every result delivered. */
    public boolean isIdle() {
        return read(() -> !Queries.exists(
                "select from study where close_at is not null union all select from outbox where due_at is not null"));
    }

    public Optional<Study> study(long id) {
        return read(() -> StudyRow.<StudyRow>findByIdOptional(id).map(assembler::assemble));
    }

    public List<Study> studies() {
        return read(() -> StudyRow.<StudyRow>list("order by id").stream()
                .map(assembler::assemble)
                .toList());
    }

    /** A DICOM result as it was queued, until it is purged. */
    public Optional<DicomFile> result(long outboxId) {
        return read(() -> {
            OutboxRow row = OutboxRow.findById(outboxId);
            return row != null && row.isResult() && row.content != null
                    ? Optional.of(DicomFile.read(ByteBuffer.wrap(row.content)))
                    : Optional.empty();
        });
    }

    public List<Removal> removals(long studyId) {
        return read(() -> Removal.of(studyId));
    }

    /** Each worker finishes the job that it has, and takes no other. */
    public synchronized void askToStop() {
        if (stopBy == null) {
            stopBy = System.nanoTime() + TO_FINISH.toNanos();
            workers.forEach(Worker::askToStop);
        }
    }

    /** Work that is cut short is rolled back, and done by another replica or after the next start. */
    @Override
    public synchronized void close() {
        askToStop();
        try {
            for (Worker worker : workers) {
                worker.awaitStop(Objects.requireNonNull(stopBy));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Worker start(String name, Duration idle, Worker.Step step) {
        var worker = new Worker(name, idle, step);
        workers.add(worker);
        return worker;
    }

    private void warnOfStranded() {
        List<String> names = routes.stream().map(Route::name).toList();
        long stranded = read(() -> OutboxRow.count("dueAt is not null and destination not in ?1", names));
        if (stranded > 0) {
            LOG.warnf("%d results wait for a destination that is not configured now", stranded);
        }
    }

    private static <T> T read(Callable<T> query) {
        return QuarkusTransaction.joiningExisting().call(query);
    }
}
