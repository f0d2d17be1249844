package org.sonotriage.worklist;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One object or message on its way to one destination.
 *
 * @param state {@code WAITING}, {@code HELD}, or what became of it
 */
public record Delivery(
        long id,
        long study,
        String accession,
        String destination,
        String kind,
        int revision,
        String state,
        int attempts,
        @Nullable String lastError,
        Instant queuedAt,
        @Nullable Instant triedAt,
        boolean downloadable) {

    static final String SELECT = """
            select outbox.id, study_id, accession, destination, kind, outbox.revision,
                coalesce(outcome, case when hold_id is null then 'WAITING' else 'HELD' end),
                attempts, last_error, queued_at, coalesce(delivered_at, tried_at),
                content is not null and kind not in ('ORIGINAL', 'ALERT', 'WITHDRAWAL')
            from outbox join study on study.id = study_id
            """;
}
