package org.sonotriage.store.pull;

import java.time.Duration;
import java.time.Instant;

/** How long to leave the source alone about one matter. */
public final class Retry {
    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST = Duration.ofHours(1);

    private static final Duration FIRST_CHECK = Duration.ofMinutes(1);
    private static final Duration RAREST_CHECK = Duration.ofHours(6);

    private Retry() {}

    /** For what is probably unchanged: after as long again as it has lasted. */
    static Instant nextCheck(Instant since, Instant now) {
        return later(now, Duration.between(since, now), FIRST_CHECK, RAREST_CHECK);
    }

    /** After a quarter of the time that it has lasted, so that what never mends costs the PACS little. */
    public static Instant next(Instant since, Instant now) {
        return later(now, Duration.between(since, now).dividedBy(4), SHORTEST, LONGEST);
    }

    private static Instant later(Instant now, Duration by, Duration least, Duration most) {
        return now.plusMillis(Math.clamp(by.toMillis(), least.toMillis(), most.toMillis()));
    }
}
