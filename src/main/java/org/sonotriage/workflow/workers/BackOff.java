package org.sonotriage.workflow.workers;

import java.time.Duration;

/** How long to wait before the next attempt. */
public final class BackOff {
    private static final Duration LONGEST = Duration.ofSeconds(60);

    private BackOff() {}

    /** 2 s after the first attempt, doubling up to a minute. */
    public static Duration after(int attempts) {
        return attempts >= 6 ? LONGEST : Duration.ofSeconds(1L << attempts);
    }
}
