package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What an administrator can do. Each joins the caller's transaction, so that it commits with its audit entry. */
public final class Actions {
    private final Assembler assembler;
    private final Holds holds;
    private final Alerts alerts;
    private final Map<String, DeliveryStep> deliveries;
    private final Clock clock;

    Actions(Holds holds, Alerts alerts, Map<String, DeliveryStep> deliveries, Clock clock) {
        this.assembler = holds.assembler();
        this.holds = holds;
        this.alerts = alerts;
        this.deliveries = deliveries;
        this.clock = clock;
    }

    /** Tries a delivery now, even one that was given up. */
    public void retry(long outboxId) {
        QuarkusTransaction.joiningExisting().run(() -> {
            OutboxRow row = lockDelivery(outboxId);
            require(row.outcome == null || row.outcome == OutboxRow.Outcome.GIVEN_UP, "This delivery is not waiting.");
            require(row.outcome == null || !hasPurgedImages(lockStudy(row.studyId)), "Its content has been purged.");
            require(
                    row.outcome == null
                            || !row.kind.equals(OutboxRow.WITHDRAWAL)
                            || !Queries.exists(
                                    "select from outbox where study_id = ?1 and destination = ?2 and id > ?3",
                                    row.studyId,
                                    row.destination,
                                    row.id),
                    "A later alert has taken its place.");
            row.outcome = null;
            row.dueAt = clock.instant();
            resume(row.destination);
        });
    }

    public void retryAll(String destination) {
        resume(destination);
        QuarkusTransaction.joiningExisting().run(() -> Queries.update("""
                update outbox set due_at = ?2 where id in
                (select id from outbox where destination = ?1 and due_at > ?2 for no key update skip locked)""", destination, clock.instant()));
    }

    public void giveUp(long outboxId) {
        QuarkusTransaction.joiningExisting().run(() -> {
            OutboxRow row = lockDelivery(outboxId);
            require(row.outcome == null, "This delivery is not waiting.");
            row.end(OutboxRow.Outcome.GIVEN_UP);
        });
    }

    /** For a destination that is gone for good. */
    public void giveUpAll(String destination) {
        int givenUp = QuarkusTransaction.joiningExisting()
                .call(() -> Queries.update(
                        "update outbox set outcome = 'GIVEN_UP', due_at = null where destination = ?1 and due_at is not null",
                        destination));
        require(givenUp > 0, "Nothing waits for a destination of this name.");
    }

    /** A new revision follows if the outcome differs, or if the last one did not go out whole. */
    public void reanalyse(long studyId, boolean asBreast) {
        QuarkusTransaction.joiningExisting().run(() -> {
            StudyRow study = lockStudy(studyId);
            require(!hasPurgedImages(study), "Its images have been purged.");
            boolean checkedForRivals = study.isCheckedForRivals();
            if (lacksAResult(study)) {
                study.reportedDigest = "";
            }
            study.bringIntoPlay(false, clock.instant());
            study.reopen(clock.instant(), Duration.ZERO);
            study.awaitAnalysis(clock.instant());
            queueAgain(ImageRow.inOrderOfArrival(study.id), asBreast);
            if (!checkedForRivals) {
                holds.checkWhole(study);
            }
        });
    }

    /** Cancels what is queued for a study, and withdraws its alert. Its images stay until they are purged. */
    public void discard(long studyId) {
        QuarkusTransaction.joiningExisting().run(() -> {
            cancelDeliveries(studyId);
            StudyRow study = lockStudy(studyId);
            require(study.holdId == null, "This study is held. Settle the conflict instead.");
            require(study.discardedAt == null, "This study is discarded already.");
            discard(study);
        });
    }

    /** Keeps the right patient's study, or several if the patients really differ, and discards the others. */
    public void settle(long holdId, Set<Long> studiesToKeep) {
        QuarkusTransaction.joiningExisting().run(() -> {
            List<Long> ids = Queries.list(Long.class, "select id from study where hold_id = ?1", holdId);
            require(!ids.isEmpty(), "This conflict is settled already.");
            require(
                    !studiesToKeep.isEmpty() && ids.containsAll(studiesToKeep),
                    "Choose at least one of the patients in this conflict.");
            ids.stream().filter(id -> !studiesToKeep.contains(id)).forEach(Actions::cancelDeliveries);
            List<StudyRow> held = StudyRow.lockHeld(holdId);
            require(held.size() == ids.size(), "This conflict has just changed. Look at it again.");
            int lastRevision =
                    held.stream().mapToInt(study -> study.revision).max().orElseThrow();
            held.forEach(study -> study.holdId = null);
            for (StudyRow study : held) {
                if (studiesToKeep.contains(study.id)) {
                    release(study, lastRevision);
                } else {
                    discard(study);
                }
            }
            Queries.update("update hold set settled_at = ?2 where id = ?1", holdId, clock.instant());
        });
    }

    private void release(StudyRow study, int lastRevision) {
        // Counting on from the wrong patient's reports keeps the series numbers apart.
        study.revision = study.revision == 0 ? lastRevision : study.revision;
        study.touchedAt = clock.instant();
        study.raisedAt = clock.instant();
        study.closeAt = Objects.requireNonNullElse(study.closeAt, clock.instant());
        assembler.refresh(study);
    }

    private void discard(StudyRow study) {
        study.discardedAt = clock.instant();
        study.touchedAt = clock.instant();
        study.closeAt = null;
        // Should it come back, everything is sent anew: its results may have been removed from the PACS.
        study.reportedDigest = "";
        study.reportedSegs = new String[0];
        alerts.withdraw(study);
    }

    private void queueAgain(List<ImageRow> images, boolean asBreast) {
        require(images.stream().allMatch(image -> image.dueAt == null), "Its images are still being analysed.");
        for (ImageRow image : images) {
            image.declaredBreast |= asBreast
                    && images.stream().noneMatch(twin -> twin.declaredBreast && twin.sha256.equals(image.sha256));
            image.prior = false;
            image.queue(clock.instant());
        }
    }

    /** Before the study is locked: this waits for a delivery that is under way. */
    private static void cancelDeliveries(long studyId) {
        Queries.update("""
                update outbox set outcome = 'CANCELLED', due_at = null
                where study_id = ?1 and outcome is null and kind not in ('ORIGINAL', 'WITHDRAWAL')""", studyId);
    }

    private static boolean lacksAResult(StudyRow study) {
        return Queries.exists("""
                        select from outbox where study_id = ?1 and revision = ?2 and outcome = 'WITHHELD'
                        and kind not in ('ALERT', 'WITHDRAWAL')""", study.id, study.revision);
    }

    private static boolean hasPurgedImages(StudyRow study) {
        return Queries.exists("select from image where study_id = ?1 and purged", study.id);
    }

    private void resume(String destination) {
        DeliveryStep delivery = deliveries.get(destination);
        if (delivery == null) {
            throw new ActionRefused("No destination of this name is configured now.");
        }
        delivery.resume();
    }

    private static OutboxRow lockDelivery(long id) {
        return Queries.first(OutboxRow.class, "select * from outbox where id = ?1 for no key update", id)
                .orElseThrow(() -> new ActionRefused("There is no such delivery."));
    }

    private static StudyRow lockStudy(long id) {
        return StudyRow.lock(id).orElseThrow(() -> new ActionRefused("There is no such study."));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ActionRefused(otherwise);
        }
    }
}
