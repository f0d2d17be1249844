package org.sonotriage.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How much waits, and since when. The time is null if nothing does. */
public record Backlog(long count, @Nullable Instant oldest) {}
