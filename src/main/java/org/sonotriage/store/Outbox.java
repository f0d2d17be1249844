package org.sonotriage.store;

import static org.sonotriage.store.Delivery.HELD;
import static org.sonotriage.store.Delivery.MESSAGE;
import static org.sonotriage.store.Delivery.RESULT;
import static org.sonotriage.store.Delivery.WAITING;

import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sonotriage.Mistake;

/** Finds and locks deliveries, in the caller's transaction. */
@Singleton
public class Outbox implements PanacheRepository<Delivery> {
    private static final String WHERE = "from Delivery d where ";
    private static final String WITH_STUDY = "from Delivery d join StoredStudy s on s.id = d.studyId where ";
    private static final String OF_STUDY = WHERE + "d.studyId = ?1 and ";
    private static final String OF_STUDY_TO = OF_STUDY + "d.destination = ?2 and ";

    /** A study's messages keep their order. Those that keep failing go last and take turns, or they would starve all others. */
    private static final String NEXT = "select d " + WITH_STUDY + """
            d.destination = :destination and d.dueAt <= :now and d.studyId not in :barred
            and not (%s) and (d.kind = ORIGINAL or :results = true)
            and not (%s and exists (from Delivery older
                where older.studyId = d.studyId and older.destination = d.destination and older.id < d.id and older.outcome is null))
            order by case when d.attempts > 2 then d.dueAt end nulls first,
                case when d.kind = WITHDRAWAL then 0 else 1 end, s.prior,
                case s.rating.priority when HIGH then 0 when MEDIUM then 1 when UNASSESSED then 2 when ROUTINE then 3 else 4 end,
                sign(d.attempts), d.id""".formatted(HELD, MESSAGE);

    /** Hibernate would otherwise keep every object's bytes, twice, until the transaction ends. */
    public void post(Delivery delivery) {
        persistAndFlush(delivery);
        getEntityManager().detach(delivery);
    }

    /** The most urgent. In shadow mode only originals go. */
    public Optional<Delivery> takeNext(String destination, Instant now, boolean shadow, Set<Long> barredStudies) {
        return Locks.nextJob(find(
                NEXT, Map.of("destination", destination, "now", now, "results", !shadow, "barred", barredStudies)));
    }

    /** This waits for a try that is under way, so it must come before the study's lock. */
    public Delivery lock(long id) {
        return Locks.one(find("id", id)).orElseThrow(() -> new Mistake.NotFound("There is no such delivery."));
    }

    /** The same holds here. */
    public List<Delivery> lockWaiting(long studyId) {
        return Locks.all(find(OF_STUDY + WAITING + " order by d.id", studyId));
    }

    /** What is being tried is passed over. */
    public void retryAll(String destination, Instant now) {
        Locks.free(find("destination = ?1 and dueAt > ?2", destination, now)).forEach(delivery -> delivery.retry(now));
    }

    public int giveUpAll(String destination) {
        return update(
                "update Delivery d set d.outcome = GIVEN_UP, d.dueAt = null where d.destination = ?1 and " + WAITING,
                destination);
    }

    public void resumeCancelledOriginals(StoredStudy study, Instant now) {
        update("""
                update Delivery d set d.outcome = null, d.dueAt = ?2 where d.studyId = ?1 and d.outcome = CANCELLED
                and d.imageId in (select i.id from StoredImage i where i.studyId = ?1 and not i.purged)""", study.id(), now);
    }

    public void purgeContentOf(StoredStudy study) {
        update("content = null where studyId = ?1", study.id());
    }

    public void deleteAllOf(StoredStudy study) {
        delete("studyId", study.id());
    }

    // Of one study

    public List<Delivery> of(StoredStudy study) {
        return list("studyId = ?1 order by revision desc, destination, id", study.id());
    }

    public boolean isOvertaken(Delivery message) {
        return count(OF_STUDY_TO + "d.id > ?3", message.studyId(), message.destination(), message.id()) > 0;
    }

    /** Also where it seems not to have arrived: its acknowledgement may have been lost. */
    public boolean hasAlerted(StoredStudy study, String destination) {
        return count(
                        OF_STUDY_TO + "d.kind = ALERT and (" + WAITING + " or d.outcome <> WITHHELD)",
                        study.id(),
                        destination)
                > 0;
    }

    /** Whether some destination's latest message was an alert that was given up. */
    public boolean lacksAnAlert(StoredStudy study) {
        return list(OF_STUDY + "d.kind = ALERT and d.outcome = GIVEN_UP", study.id()).stream()
                .anyMatch(alert -> !isOvertaken(alert));
    }

    /** Whether part of its last revision will never arrive. */
    public boolean lacksAResult(StoredStudy study) {
        return count(
                        OF_STUDY + "d.revision = ?2 and d.outcome in (WITHHELD, GIVEN_UP) and " + RESULT,
                        study.id(),
                        study.sent().revision())
                > 0;
    }

    public boolean hasInLastRevision(StoredStudy study, String destination, Delivery.Kind kind) {
        return count(
                        OF_STUDY_TO + "d.revision = ?3 and d.kind = ?4",
                        study.id(),
                        destination,
                        study.sent().revision(),
                        kind)
                > 0;
    }

    public boolean isSegOnItsWay(StoredStudy study, String destination, String fingerprint) {
        return count(
                        OF_STUDY_TO + "d.fingerprint = ?3 and (" + WAITING + " or d.outcome = DELIVERED)",
                        study.id(),
                        destination,
                        fingerprint)
                > 0;
    }

    /** The last report and, where an outage kept that one back, the last that each destination has. */
    public List<Delivery> lastReportsOf(StoredStudy study) {
        return list(OF_STUDY + """
                d.kind = SR and (d.revision = ?2 or d.id in (
                    select max(sent.id) from Delivery sent where sent.studyId = ?1 and sent.kind = SR and sent.outcome = DELIVERED
                    group by sent.destination))
                order by d.id""", study.id(), study.sent().revision());
    }

    public List<Delivery> toRemove(StoredStudy study) {
        return list("select d " + WITH_STUDY + "s.id = ?1 and " + Delivery.TO_REMOVE + " order by d.id", study.id());
    }

    // Of all studies

    public Backlog waitingFor(String destination) {
        return find("select count(*), min(d.queuedAt) " + WHERE + "d.destination = ?1 and " + WAITING, destination)
                .project(Backlog.class)
                .singleResult();
    }

    public Optional<String> lastErrorAt(String destination) {
        return find(
                        WHERE + "d.destination = ?1 and d.lastError is not null and " + WAITING
                                + " order by d.triedAt desc",
                        destination)
                .firstResultOptional()
                .flatMap(Delivery::lastError);
    }

    public List<String> destinationsWithWaiting() {
        return find("select distinct d.destination " + WHERE + WAITING)
                .project(String.class)
                .list();
    }

    public List<String> destinationsStalledSince(Instant time) {
        return find(
                        "select distinct d.destination " + WITH_STUDY + WAITING + " and not (" + HELD
                                + ") and d.queuedAt < ?1 order by 1",
                        time)
                .project(String.class)
                .list();
    }

    /** Those with an error first. */
    public List<Delivery> waiting(int most) {
        return find(WHERE + WAITING + " order by case when d.lastError is null then 1 else 0 end, d.id")
                .range(0, most - 1)
                .list();
    }

    /** The latest of those that somebody may miss. */
    public List<Delivery> dropped(int most) {
        return find("outcome in (GIVEN_UP, WITHHELD, STALE) or (outcome = CANCELLED and kind = ORIGINAL) order by id desc")
                .range(0, most - 1)
                .list();
    }
}
