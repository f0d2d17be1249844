package org.sonotriage.workflow;

import jakarta.inject.Singleton;
import java.io.Closeable;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.store.Upgrade;
import org.sonotriage.workflow.intake.CallNotes;
import org.sonotriage.workflow.outbox.Couriers;
import org.sonotriage.workflow.pull.SourceStep;
import org.sonotriage.workflow.workers.Burst;
import org.sonotriage.workflow.workers.Worker;

/** Runs pulling, analysis, reporting, delivery and retention, each on threads of its own. */
@Singleton
public final class Workflow implements Closeable {
    private static final Duration BRISK = Duration.ofMillis(250);
    private static final Duration STEADY = Duration.ofSeconds(1);
    private static final Duration LEISURELY = Duration.ofSeconds(2);
    private static final Duration TO_FINISH = Duration.ofSeconds(25);

    /** What the threads run. */
    @Singleton
    record Steps(
            Upgrade upgrade,
            AnalysisStep analysis,
            ReportingStep reporting,
            ComparisonStep comparison,
            SourceStep source,
            Couriers couriers,
            RetentionStep retention,
            SweepStep sweep,
            CallNotes calls) {}

    private final Steps steps;
    private final Burst burst;
    private final int analysts;
    private final List<Worker> workers = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private @Nullable Long stopBy;

    Workflow(Steps steps, Burst burst, Turns turns) {
        this.steps = steps;
        this.burst = burst;
        this.analysts = turns.analysts();
    }

    public void start() {
        steps.upgrade.run();
        List<Worker> couriers = steps.couriers.all().stream()
                .flatMap(courier -> courier.lanes()
                        .map(lane -> start("delivery to " + courier.route().name(), BRISK, lane)))
                .toList();
        Worker reporter = start("reporting of studies", BRISK, steps.reporting.waking(couriers));
        Worker.Step analysis = burst.before(steps.analysis).waking(List.of(reporter));
        burst.wakeOnArrival(IntStream.range(0, analysts + Turns.SPARE_ANALYSTS)
                .mapToObj(number -> start("analysis", number < analysts ? BRISK : STEADY, analysis))
                .toList());
        start("comparison with priors", BRISK, steps.comparison);
        start("pulling", steps.source.hasSource() ? BRISK : LEISURELY, steps.source.waking(List.of(reporter)));
        start("retention", LEISURELY, () -> steps.retention.run() || steps.sweep.run());
        start("record of callers", LEISURELY, steps.calls);
        started.complete(true);
    }

    /** Quarkus takes requests a moment before this. */
    public boolean isStarted() {
        return started.isDone();
    }

    public void awaitStart() {
        started.join();
    }

    /** Only a restart frees a thread that hangs in a codec or a network. */
    public boolean isStuck() {
        return workers.stream().anyMatch(Worker::isStuck);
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
}
