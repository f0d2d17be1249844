package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.sql.Page;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.Study;
import org.sonotriage.workflow.Removal;
import org.sonotriage.workflow.Route;
import org.sonotriage.workflow.Workflow;

/** What is waiting, held or failed, and why. */
@ApplicationScoped
public class Operations {
    private static final int STUDIES_SHOWN = 20;

    /**
     * The lists of studies and deliveries are cut short; the counts are whole.
     *
     * @param dropped deliveries that will not be made
     */
    public record Overview(
            String pack,
            String device,
            boolean shadow,
            Counts counts,
            List<Hold> holds,
            List<Destination> destinations,
            List<Delivery> waiting,
            List<Delivery> dropped,
            List<Failure> failures,
            List<Failure> unreported,
            List<Row> notApplicable,
            List<Discarded> toRemove,
            List<Sender> senders) {}

    /** How much there is to do. */
    public record Counts(
            long imagesWaiting,
            @Nullable Instant oldestImage,
            long studiesReceiving,
            long studiesHeld,
            long studiesFailed,
            long deliveriesWaiting) {}

    /** Studies that name different patients for the same images or Study Instance UID. */
    public record Hold(long id, List<Row> studies) {}

    /** A destination and its queue. The address is null if it is no longer configured. */
    public record Destination(
            String name,
            @Nullable String address,
            long waiting,
            @Nullable Instant oldest,
            @Nullable String lastError) {}

    /** A study with images that could not be analysed, or results that could not be made. */
    public record Failure(Row study, List<String> reasons) {}

    /** A discarded study whose results had been delivered. */
    public record Discarded(Row study, List<Removal> removals) {}

    /** A caller's last contact. The remedy is the setting that would admit it. */
    public record Sender(
            String caller,
            Instant lastAt,
            @Nullable String refusal,
            @Nullable String remedy) {}

    private final Sql sql;
    private final Rows rows;
    private final Audit audit;
    private final Workflow workflow;

    Operations(Sql sql, Rows rows, Audit audit, Workflow workflow) {
        this.sql = sql;
        this.rows = rows;
        this.audit = audit;
        this.workflow = workflow;
    }

    public Overview overview() {
        audit.recordOnce(Event.SAW_OPERATIONS, "");
        return new Overview(
                workflow.pack().name() + " " + workflow.pack().version(),
                workflow.device().description(),
                workflow.settings().shadow(),
                counts(),
                holds(),
                destinations(),
                deliveries("outcome is null order by last_error is null, outbox.id"),
                deliveries("outcome in ('GIVEN_UP', 'WITHHELD', 'STALE') order by outbox.id desc"),
                failures(),
                unreported(),
                latest("priority = 'NOT_APPLICABLE' and listed_at > ?", rows.expiry()),
                toRemove(),
                sql.list(Sender.class, """
                        select caller, last_at, refusal, remedy from contact
                        order by refusal is null, caller limit 200"""));
    }

    private Counts counts() {
        return sql.first(Counts.class, """
                select count(*), min(received_at),
                    (select count(*) from study where close_at is not null and hold_id is null),
                    (select count(*) from study where hold_id is not null),
                    (select count(distinct study_id) from image join study on study.id = study_id
                     where status = 'FAILED' and not purged and discarded_at is null),
                    (select count(*) from outbox where outcome is null)
                from image where due_at is not null""").orElseThrow();
    }

    private List<Hold> holds() {
        return sql
                .list(
                        Long.class,
                        "select distinct hold_id from study where hold_id is not null order by 1 limit ?",
                        STUDIES_SHOWN)
                .stream()
                .map(id -> new Hold(id, rows.pick("select id from study where hold_id = ? order by id", id)))
                .toList();
    }

    private List<Destination> destinations() {
        Map<String, String> addresses = workflow.routes().stream()
                .collect(Collectors.toMap(
                        Route::name, route -> route.destination().toString()));
        Map<String, Destination> byName = new TreeMap<>();
        addresses.forEach((name, address) -> byName.put(name, new Destination(name, address, 0, null, null)));
        for (Destination queue : sql.list(Destination.class, """
                select destination, null, count(*), min(queued_at),
                    (array_agg(last_error order by tried_at desc) filter (where last_error is not null))[1]
                from outbox where outcome is null group by 1""")) {
            byName.put(
                    queue.name,
                    new Destination(
                            queue.name, addresses.get(queue.name), queue.waiting, queue.oldest, queue.lastError));
        }
        return List.copyOf(byName.values());
    }

    private List<Delivery> deliveries(String which) {
        return sql.list(Delivery.class, Delivery.SELECT + "where " + which + " limit " + Page.SIZE);
    }

    private List<Failure> failures() {
        return latest(
                        "discarded_at is null and id in (select study_id from image where status = 'FAILED' and not purged)")
                .stream()
                .map(row -> new Failure(
                        row,
                        workflow.study(row.id()).map(Study::images).orElse(List.of()).stream()
                                .filter(image -> image.status() == ImageResult.Status.FAILED)
                                .map(image -> String.valueOf(image.reason()))
                                .distinct()
                                .toList()))
                .toList();
    }

    private List<Failure> unreported() {
        return latest("close_at is not null and close_error is not null").stream()
                .map(row -> new Failure(
                        row,
                        sql.list(
                                String.class,
                                "select close_error from study where id = ? and close_error is not null",
                                row.id())))
                .toList();
    }

    private List<Discarded> toRemove() {
        return latest("""
                listed_at is null and discarded_at is not null
                and exists (select from outbox where study_id = study.id and sop_uid is not null and attempts > 0)""").stream()
                .map(row -> new Discarded(row, workflow.removals(row.id())))
                .filter(study -> !study.removals.isEmpty())
                .toList();
    }

    private List<Row> latest(String condition, Object... values) {
        return rows.pick(
                "select id from study where " + condition + " order by received_at desc limit " + STUDIES_SHOWN,
                values);
    }
}
