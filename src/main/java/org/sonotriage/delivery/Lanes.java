package org.sonotriage.delivery;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a study on which a destination hangs out of the others' way. Parcels go one at a time and so in order, but one
 * that stalls is overtaken by those of other studies.
 */
public final class Lanes {
    /** One for a study that is known to hang, one for the next that does, and one that stays free. */
    public static final int COUNT = 3;

    private static final Duration STALL = Duration.ofSeconds(3);

    /** For a destination that serves one caller at a time, where nothing can overtake. */
    private static final Duration REST = Duration.ofSeconds(30);

    private static final Duration FORGOTTEN = Duration.ofHours(1);

    private final InstantSource clock;
    private final LongSupplier nanoTime;
    private final Map<Long, Long> underWaySince = new ConcurrentHashMap<>();
    private final Map<Long, Instant> hungAt = new ConcurrentHashMap<>();

    public Lanes(InstantSource clock, LongSupplier nanoTime) {
        this.clock = clock;
        this.nanoTime = nanoTime;
    }

    public boolean isBlocked() {
        return !underWaySince.isEmpty() && isOpen();
    }

    /** Takes the next job, if it may start now. The queue is told which studies to pass over. */
    public synchronized <T> Optional<T> enter(Function<Set<Long>, Optional<T>> queue, ToLongFunction<T> studyOf) {
        Optional<T> job = isOpen() ? queue.apply(barred()) : Optional.empty();
        job.ifPresent(taken -> underWaySince.put(studyOf.applyAsLong(taken), nanoTime.getAsLong()));
        return job;
    }

    /** A parcel is turned down if the destination was reached, and did not take it. */
    public void leave(long study, boolean turnedDown) {
        if (turnedDown && hasStalled(study)) {
            hungAt.put(study, clock.instant());
        } else {
            hungAt.remove(study);
        }
        underWaySince.remove(study);
    }

    public void forgetHangs() {
        hungAt.clear();
    }

    private boolean isOpen() {
        return underWaySince.keySet().stream().allMatch(this::hasStalled);
    }

    private boolean hasStalled(long study) {
        long now = nanoTime.getAsLong();
        return now - underWaySince.getOrDefault(study, now) >= STALL.toNanos();
    }

    /** Studies that have hung share one lane, so that they cannot take them all. */
    private Set<Long> barred() {
        Instant now = clock.instant();
        hungAt.values().removeIf(time -> time.plus(FORGOTTEN).isBefore(now));
        boolean laneTaken = underWaySince.keySet().stream().anyMatch(hungAt::containsKey);
        Stream<Long> waiting = hungAt.entrySet().stream()
                .filter(hang -> laneTaken || now.isBefore(hang.getValue().plus(REST)))
                .map(Map.Entry::getKey);
        return Stream.concat(underWaySince.keySet().stream(), waiting).collect(Collectors.toSet());
    }
}
