package org.sonotriage.workflow.workers;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** Images that arrive back to back. Analysts give way to them for a moment, so that the sender is soon free again. */
public final class Burst {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private static final Duration REST = Duration.ofSeconds(1);

    private final LongSupplier nanoTime;
    private long start;
    private long latest;
    private List<Worker> analysts = List.of();

    public Burst(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        latest = nanoTime.getAsLong() - REST.toNanos();
        start = latest;
    }

    public synchronized void wakeOnArrival(List<Worker> analysts) {
        this.analysts = analysts;
    }

    public synchronized void noteArrival() {
        long now = nanoTime.getAsLong();
        if (now - latest >= REST.toNanos()) {
            start = now;
            analysts.forEach(Worker::wake);
        }
        latest = now;
    }

    /** A flood, with or without short gaps, gets only one head start. */
    synchronized boolean hasRightOfWay() {
        long now = nanoTime.getAsLong();
        return now - latest < PAUSE.toNanos() && now - start < HEAD_START.toNanos();
    }

    public Worker.Step before(Worker.Step step) {
        return () -> {
            while (hasRightOfWay()) {
                LockSupport.parkNanos(PAUSE.toNanos() / 10);
            }
            return step.run();
        };
    }
}
