package org.sonotriage.workflow;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** A thread that repeats one step for as long as there is work, and outlives any failure of it. */
final class Worker {
    private static final Logger LOG = Logger.getLogger(Worker.class);
    private static final Duration IDLE = Duration.ofMillis(250);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(3);

    interface Step {
        /** Tells whether there was anything to do. */
        boolean run();
    }

    private final Thread thread;
    private volatile boolean stopping;

    Worker(String name, Step step) {
        thread = new Thread(() -> repeat(step), name);
        thread.setDaemon(true);
        thread.start();
    }

    static String rootCause(Throwable failure) {
        return failure.getCause() == null
                ? failure.toString().lines().findFirst().orElse("")
                : rootCause(failure.getCause());
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    void askToStop() {
        stopping = true;
        wake();
    }

    void awaitStop(Duration patience) throws InterruptedException {
        thread.join(patience.toMillis());
    }

    private void repeat(Step step) {
        while (!stopping) {
            try {
                if (!step.run()) {
                    LockSupport.parkNanos(IDLE.toNanos());
                }
            } catch (RuntimeException | Error e) {
                LOG.errorf("The %s failed, and will try again: %s", thread.getName(), rootCause(e));
                LockSupport.parkNanos(AFTER_FAILURE.toNanos());
            }
        }
    }
}
