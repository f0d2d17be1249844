package org.sonotriage.dicom.net;

import static java.lang.System.Logger.Level.INFO;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** A server's connections: who gets one of its places, who gives way, and who may finish when it closes. */
final class Places {
    private static final System.Logger LOG = System.getLogger(Places.class.getName());

    /** A sender that was answered less long ago is only between two objects, or about to release. */
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private static final Duration TO_GET_A_PLACE = PAUSE.plusSeconds(1);
    private static final Duration GLANCE = Duration.ofMillis(100);

    private enum State {
        NEGOTIATING,
        IDLE,
        BUSY,
        ENDED
    }

    /** One connection, from its first byte to its last. */
    static final class Visit {
        private final Link link;
        private volatile State state = State.NEGOTIATING;
        private long since;

        private Visit(Link link) {
            this.link = link;
        }

        /** If so, its broken connection is no news. */
        boolean wasEnded() {
            return state == State.ENDED;
        }

        private void become(State next) {
            state = next;
            since = System.nanoTime();
        }

        private boolean isDormant() {
            return state == State.IDLE && System.nanoTime() - since >= PAUSE.toNanos();
        }

        private void end() {
            become(State.ENDED);
            link.cut();
        }
    }

    private final int limit;
    private final List<Visit> visits = new ArrayList<>();
    private boolean closing;

    Places(int limit) {
        this.limit = limit;
    }

    synchronized Occupancy occupancy() {
        return new Occupancy(limit, count(State.BUSY), count(State.IDLE), count(State.NEGOTIATING));
    }

    /** Anyone can get this far, so it takes nothing from anyone. */
    synchronized Optional<Visit> arrive(Link link) {
        if (closing || count(State.NEGOTIATING) >= limit) {
            return Optional.empty();
        }
        var visit = new Visit(link);
        visits.add(visit);
        return Optional.of(visit);
    }

    /** For a caller that is admitted. If it must, it takes the place of the association that is idle for longest. */
    synchronized boolean seat(Visit visit, Caller caller) {
        boolean seated = await(TO_GET_A_PLACE, () -> closing || hasFreePlace() || freePlaceFor(caller)) && !closing;
        if (seated) {
            visit.become(State.IDLE);
        }
        return seated;
    }

    /** Tells whether the request may be served. If so, the place is safe until {@link #answered}. */
    synchronized boolean begin(Visit visit) {
        boolean allowed = !closing && !visit.wasEnded();
        if (allowed) {
            visit.become(State.BUSY);
        }
        return allowed;
    }

    synchronized void answered(Visit visit) {
        if (!visit.wasEnded()) {
            visit.become(State.IDLE);
        }
    }

    synchronized void leave(Visit visit) {
        visits.remove(visit);
        notifyAll();
    }

    /**
     * Lets requests finish, and their senders take the answer and release.
     *
     * @return whether that time was enough for every request
     */
    synchronized boolean close(Duration time) {
        closing = true;
        await(time, () -> {
            visits.stream()
                    .filter(visit -> visit.state == State.NEGOTIATING || visit.isDormant())
                    .forEach(Visit::end);
            return visits.stream().allMatch(Visit::wasEnded);
        });
        boolean finished = count(State.BUSY) == 0;
        visits.forEach(Visit::end);
        return finished;
    }

    private boolean hasFreePlace() {
        return count(State.BUSY) + count(State.IDLE) < limit;
    }

    private boolean freePlaceFor(Caller caller) {
        Optional<Visit> longestIdle =
                visits.stream().filter(Visit::isDormant).min(Comparator.comparingLong(visit -> visit.since));
        longestIdle.ifPresent(visit -> {
            LOG.log(INFO, "Ended an idle association with " + visit.link + " to make room for " + caller);
            visit.end();
        });
        return longestIdle.isPresent();
    }

    private int count(State state) {
        return (int) visits.stream().filter(visit -> visit.state == state).count();
    }

    /** It looks again and again, since time alone makes an association dormant. */
    private boolean await(Duration time, BooleanSupplier condition) {
        long start = System.nanoTime();
        try {
            while (!condition.getAsBoolean()) {
                if (System.nanoTime() - start >= time.toNanos()) {
                    return false;
                }
                wait(GLANCE.toMillis());
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
