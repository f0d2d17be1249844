package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.sonotriage.delivery.Lanes;
import org.sonotriage.delivery.Parcel;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.report.ResultKind;

/**
 * Hands the most urgent row of the outbox to one destination. While the destination cannot be reached, the whole queue
 * waits and keeps its order. A row that the destination turns down or hangs on blocks no other study.
 */
final class DeliveryStep {
    private static final Logger LOG = Logger.getLogger(DeliveryStep.class);

    /** Some PACS give the same status for a passing fault. */
    private static final int REFUSALS_OF_A_SEG = 2;

    /** So that HIGH also goes first after a spell of refusals, such as a full PACS gives. */
    private static final int MOST_DOUBLINGS_FOR_HIGH = 2;

    private final Route route;
    private final Settings settings;
    private final Publisher publisher;
    private final Clock clock;
    private final Lanes lanes;
    private final AtomicInteger failedCalls = new AtomicInteger();
    private volatile Instant pausedUntil = Instant.MIN;

    DeliveryStep(Route route, Settings settings, Publisher publisher, Clock clock) {
        this.route = route;
        this.settings = settings;
        this.publisher = publisher;
        this.clock = clock;
        this.lanes = new Lanes(clock, System::nanoTime);
    }

    void resume() {
        pausedUntil = Instant.MIN;
        lanes.forgetHangs();
    }

    /** A step for each thread. All but the first work only while a parcel stalls. */
    Stream<Worker.Step> lanes() {
        Worker.Step overtaking = () -> lanes.isBlocked() && run();
        return Stream.concat(Stream.of(this::run), Collections.nCopies(Lanes.COUNT - 1, overtaking).stream());
    }

    private boolean run() {
        return !clock.instant().isBefore(pausedUntil)
                && QuarkusTransaction.requiringNew().call(() -> {
                    Optional<OutboxRow> next = lanes.enter(this::takeNext, row -> row.studyId);
                    next.ifPresent(this::handle);
                    return next.isPresent();
                });
    }

    private void handle(OutboxRow row) {
        int attempts = row.attempts;
        try {
            reasonToDrop(row).ifPresentOrElse(row::end, () -> deliver(row));
        } finally {
            lanes.leave(row.studyId, row.outcome == null && row.attempts > attempts);
        }
    }

    /**
     * Originals go in shadow mode and during a hold too: the PACS may have no other way to get them. A study's messages
     * keep their order. Rows that keep failing go last and take turns, or two that hang would starve all others.
     */
    private Optional<OutboxRow> takeNext(Set<Long> barredStudies) {
        return Queries.takeJob(
                OutboxRow.class,
                """
                select outbox.* from outbox join study on study.id = study_id
                where destination = ?1 and due_at <= ?2 and study_id <> all(?4)
                and (kind = 'ORIGINAL' or (not ?3 and (hold_id is null or kind = 'WITHDRAWAL')))
                and (kind not in ('ALERT', 'WITHDRAWAL') or not exists (
                    select from outbox older where older.study_id = outbox.study_id and older.destination = ?1
                    and older.id < outbox.id and older.outcome is null))
                order by case when attempts > 2 then due_at end nulls first, kind <> 'WITHDRAWAL', prior,
                    array_position(array['HIGH', 'MEDIUM', 'UNASSESSED', 'ROUTINE'], priority), attempts > 0, outbox.id""",
                route.name(),
                clock.instant(),
                settings.shadow(),
                barredStudies.toArray(Long[]::new));
    }

    private Optional<OutboxRow.Outcome> reasonToDrop(OutboxRow row) {
        boolean alert = row.kind.equals(OutboxRow.ALERT);
        if (!alert && !row.isResult()) {
            return Optional.empty();
        }
        if (Queries.exists("select from study where id = ?1 and discarded_at is not null", row.studyId)) {
            return Optional.of(OutboxRow.Outcome.CANCELLED);
        }
        // An old "no finding" must not arrive after the word that replaces it.
        boolean superseded = alert
                ? Queries.exists(
                        "select from outbox where study_id = ?1 and destination = ?2 and id > ?3",
                        row.studyId,
                        row.destination,
                        row.id)
                : Queries.exists(
                        "select from study where id = ?1 and revision > ?2 and ?3 <> all(reported_segs)",
                        row.studyId,
                        row.revision,
                        Objects.requireNonNullElse(row.fingerprint, ""));
        if (superseded) {
            return Optional.of(OutboxRow.Outcome.SUPERSEDED);
        }
        return alert && row.queuedAt.plus(settings.alertLifetime()).isBefore(clock.instant())
                ? Optional.of(OutboxRow.Outcome.STALE)
                : Optional.empty();
    }

    private void deliver(OutboxRow row) {
        long start = System.nanoTime();
        row.triedAt = clock.instant();
        try {
            route.destination().deliver(parcelOf(row));
            row.deliveredAt = clock.instant();
            row.lastError = null;
            row.end(OutboxRow.Outcome.DELIVERED);
            Meters.stage("delivery", start);
            LOG.logf(
                    row.imageId == null ? Logger.Level.INFO : Logger.Level.DEBUG,
                    "Delivered the %s of study %s to %s",
                    row.kind,
                    StudyRow.uidOf(row.studyId),
                    route.destination());
        } catch (UnreachableException e) {
            note(row, e);
            pausedUntil = clock.instant().plus(BackOff.after(failedCalls.incrementAndGet()));
            return;
        } catch (IOException | RuntimeException e) {
            note(row, e);
            postpone(row);
            if (e instanceof RefusedClassException) {
                replaceIfSeg(row);
            }
        }
        row.attempts++;
        failedCalls.set(0);
        // It was reached, so another lane was only turned away as a second caller.
        pausedUntil = Instant.MIN;
    }

    private Parcel parcelOf(OutboxRow row) {
        return row.imageId == null
                ? Parcel.of(Objects.requireNonNull(row.content))
                : Parcel.of(publisher.assembler().spool().path(ImageRow.<ImageRow>findById(row.imageId).spoolName));
    }

    private void note(OutboxRow row, Exception failure) {
        String error = Queries.storable(String.valueOf(failure.getMessage()));
        if (!error.equals(row.lastError)) {
            LOG.warnf(
                    "Could not deliver the %s of study %s to %s, and will keep trying: %s",
                    row.kind, StudyRow.uidOf(row.studyId), route.name(), error);
        }
        row.lastError = error;
        Meters.failure("delivery");
    }

    private void postpone(OutboxRow row) {
        boolean high = Queries.exists("select from study where id = ?1 and priority = 'HIGH'", row.studyId);
        int attempts = row.attempts + 1;
        row.dueAt = clock.instant().plus(BackOff.after(high ? Math.min(attempts, MOST_DOUBLINGS_FOR_HIGH) : attempts));
    }

    /** Only the SEG has a stand-in. Anything else waits until the PACS or the settings are mended. */
    private void replaceIfSeg(OutboxRow row) {
        if (row.kind.equals(ResultKind.SEG.name()) && ++row.refusals >= REFUSALS_OF_A_SEG) {
            publisher.substituteCaptures(row.studyId, route);
            row.end(OutboxRow.Outcome.REPLACED);
            LOG.warnf("%s: study %s gets Secondary Captures instead", row.lastError, StudyRow.uidOf(row.studyId));
        }
    }
}
