package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.sql.Sql;
import org.sonotriage.workflow.Removal;
import org.sonotriage.workflow.Route;
import org.sonotriage.workflow.Workflow;

/** What an administrator does about it, each with its audit entry. */
@ApplicationScoped
public class Repairs {
    /** How a destination answered. */
    public record Test(boolean reachable, String message) {}

    private final Sql sql;
    private final Rows rows;
    private final Audit audit;
    private final Workflow workflow;

    Repairs(Sql sql, Rows rows, Audit audit, Workflow workflow) {
        this.sql = sql;
        this.rows = rows;
        this.audit = audit;
        this.workflow = workflow;
    }

    @Transactional
    public void retry(long deliveryId) {
        record(Event.RETRIED_DELIVERY, deliveryId);
        workflow.actions().retry(deliveryId);
    }

    @Transactional
    public void giveUp(long deliveryId) {
        record(Event.GAVE_UP_DELIVERY, deliveryId);
        workflow.actions().giveUp(deliveryId);
    }

    @Transactional
    public void retryAll(String destination) {
        workflow.actions().retryAll(destination);
        audit.record(Event.RETRIED_DELIVERY, destination, "all that waits");
    }

    @Transactional
    public void giveUpAll(String destination) {
        workflow.actions().giveUpAll(destination);
        audit.record(Event.GAVE_UP_DELIVERY, destination, "all that waits");
    }

    @Transactional
    public void reanalyse(long studyId, boolean asBreast) {
        audit.record(Event.REANALYSED_STUDY, rows.get(studyId).studyInstanceUid(), asBreast ? "as a breast" : "");
        workflow.actions().reanalyse(studyId, asBreast);
    }

    /** Returns what must be removed from the PACS by hand. */
    @Transactional
    public List<Removal> discard(long studyId) {
        audit.record(Event.DISCARDED_STUDY, rows.get(studyId).studyInstanceUid(), "");
        workflow.actions().discard(studyId);
        return workflow.removals(studyId);
    }

    /** Discards the hold's other studies. Returns what must be removed from the PACS by hand. */
    @Transactional
    public List<Removal> settle(long holdId, Set<Long> keep) {
        List<Row> held = rows.pick("select id from study where hold_id = ? order by id", holdId);
        workflow.actions().settle(holdId, keep);
        held.forEach(row -> audit.record(
                Event.SETTLED_HOLD,
                row.studyInstanceUid(),
                (keep.contains(row.id()) ? "kept" : "discarded") + " study " + row.id()));
        return held.stream()
                .filter(row -> !keep.contains(row.id()))
                .flatMap(row -> workflow.removals(row.id()).stream())
                .toList();
    }

    public Test test(String destination) {
        Route route = workflow.routes().stream()
                .filter(each -> each.name().equals(destination))
                .findFirst()
                .orElseThrow(() -> new Missing("No destination of that name is configured."));
        audit.record(Event.TESTED_DESTINATION, destination, "");
        try {
            route.destination().test();
            return new Test(true, "The test succeeded.");
        } catch (IOException e) {
            return new Test(false, "The test failed: " + e.getMessage());
        }
    }

    private void record(Event event, long deliveryId) {
        Delivery delivery = sql.first(Delivery.class, Delivery.SELECT + "where outbox.id = ?", deliveryId)
                .orElseThrow(() -> new Missing("There is no such delivery."));
        audit.record(
                event,
                rows.get(delivery.study()).studyInstanceUid(),
                delivery.kind() + " to " + delivery.destination());
    }
}
