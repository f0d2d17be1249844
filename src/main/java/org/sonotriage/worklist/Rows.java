package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.sonotriage.sql.Sql;
import org.sonotriage.workflow.Workflow;

/** Reads studies as the worklist shows them. */
@ApplicationScoped
class Rows {
    /** The studies are picked first, and only then read in full. */
    private static final String PICKED = """
            select study.id, uid, patient_id, patient_name, accession, description, priority, study.score, reason, tally,
                study.received_at, raised_at,
                case when discarded_at is not null then 'DISCARDED'
                     when hold_id is not null then 'HELD'
                     when raised_at <= ? then 'EXPIRED'
                     when listed_at is null then 'CLOSED'
                     else 'OPEN' end,
                case when closed_as_of >= raised_at then closed_by end,
                coalesce(listed_at > ?, false) and study.received_at < ? and not study.prior and priority <> 'NOT_APPLICABLE',
                study.prior, shadow, close_at is not null and hold_id is null,
                (select count(*) from image where study_id = study.id and due_at is not null),
                key_probability, key_size, key_image.id
            from unnest(array(%s)) with ordinality as picked (id, place)
                join study using (id)
                left join image key_image on key_image.id = key_image_id and not key_image.purged
            order by place""";

    private final Sql sql;
    private final Workflow workflow;

    Rows(Sql sql, Workflow workflow) {
        this.sql = sql;
        this.workflow = workflow;
    }

    /** A row that was last raised before this has expired. */
    Instant expiry() {
        return workflow.clock().instant().minus(workflow.settings().worklistExpiry());
    }

    /** A study that arrived before this is overdue. */
    Instant overdue() {
        return workflow.clock().instant().minus(workflow.settings().longestWait());
    }

    /** The studies whose ids a query selects, in its order. */
    List<Row> pick(String ids, Object... values) {
        Instant expiry = expiry();
        return sql.list(
                Row.class,
                PICKED.formatted(ids),
                Stream.concat(Stream.of(expiry, expiry, overdue()), Stream.of(values))
                        .toArray());
    }

    Row get(long id) {
        return pick("select ?", id).stream()
                .findFirst()
                .orElseThrow(() -> new Missing("There is no such study. It may have been purged."));
    }
}
