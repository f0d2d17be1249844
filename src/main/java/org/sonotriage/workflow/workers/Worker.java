package org.sonotriage.workflow.workers;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** A thread that repeats one step for as long as there is work, and outlives any failure of it. */
public final class Worker {
    private static final Logger LOG = Logger.getLogger(Worker.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);

    /** Far longer than the longest cine or the largest original takes. */
    private static final Duration STUCK = Duration.ofMinutes(30);

    public interface Step {
        /** Tells whether there was anything to do. */
        boolean run();

        /** Tells those who come next when it has done something, so that they need not wait out their rest. */
        default Step waking(List<Worker> next) {
            return () -> {
                boolean busy = run();
                if (busy) {
                    next.forEach(Worker::wake);
                }
                return busy;
            };
        }
    }

    private final Thread thread;
    private volatile boolean stopping;
    private volatile long stepStart = System.nanoTime();

    /** Starts it. It rests for the idle time when there was nothing to do. */
    public Worker(String name, Duration idle, Step step) {
        thread = new Thread(() -> repeat(step, idle), name);
        thread.setDaemon(true);
        thread.start();
    }

    public static String rootCause(Throwable failure) {
        return failure.getCause() == null
                ? failure.toString().lines().findFirst().orElse("")
                : rootCause(failure.getCause());
    }

    public boolean isStuck() {
        return System.nanoTime() - stepStart > STUCK.toNanos();
    }

    public void wake() {
        LockSupport.unpark(thread);
    }

    public void askToStop() {
        stopping = true;
        wake();
    }

    public void awaitStop(long deadlineNanos) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
        if (thread.isAlive()) {
            LOG.warnf("The %s did not finish in time, and its job will be done again", thread.getName());
        }
    }

    private void repeat(Step step, Duration idle) {
        String lastFailure = "";
        while (!stopping) {
            stepStart = System.nanoTime();
            try {
                boolean busy = step.run();
                lastFailure = "";
                if (!busy) {
                    LockSupport.parkNanos(idle.toNanos());
                }
            } catch (RuntimeException | Error e) {
                Meters.failure("worker");
                if (!stopping && !lastFailure.equals(rootCause(e))) {
                    lastFailure = rootCause(e);
                    LOG.errorf("The %s failed, and will try again: %s", thread.getName(), lastFailure);
                }
                LockSupport.parkNanos(AFTER_FAILURE.toNanos());
            }
        }
    }
}
