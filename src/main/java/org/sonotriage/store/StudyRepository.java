package org.sonotriage.store;

import static org.sonotriage.store.StoredStudy.DISCARDED;
import static org.sonotriage.store.StoredStudy.DUE;
import static org.sonotriage.store.StoredStudy.HELD;
import static org.sonotriage.store.StoredStudy.READ;
import static org.sonotriage.store.StoredStudy.RECEIVING;
import static org.sonotriage.store.StoredStudy.UNREPORTED;

import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sonotriage.Mistake;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.scan.Source;
import org.sonotriage.sql.Excerpt;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.Priority;

/** Finds and locks studies, in the caller's transaction. */
@Singleton
public class StudyRepository implements PanacheRepository<StoredStudy> {
    private static final String WHERE = "from StoredStudy s where ";
    private static final String LATEST_FIRST = " order by s.receivedAt desc";
    private static final String HAS_IMAGE = "exists (from StoredImage i where i.studyId = s.id and %s)";
    private static final String ANALYSED = "not " + HAS_IMAGE.formatted(StoredImage.WAITING);
    private static final String FAILED = "not " + DISCARDED + " and " + HAS_IMAGE.formatted(StoredImage.FAILED);
    private static final String FINISHED =
            "s.touchedAt < :before and s.lateImages = 0 and not " + UNREPORTED + " and not " + HELD + " and " + ANALYSED
                    + " and not exists (from Delivery d where d.studyId = s.id and " + Delivery.WAITING + ")";
    private static final String FETCHING = "exists (from Pull p where p.uid = s.uid and p.completeness = FETCHING)";
    private static final String CURRENT_WITH_FINDING = "not s.prior and s.rating.keyImageId is not null";
    private static final String AWAITS_PRIORS = "(s.sent.revision = 0 and " + CURRENT_WITH_FINDING + " " + """
            and (s.comparisons.priorsDueAt is not null
                or exists (from Pull p where p.prior and p.dueAt is not null and p.patientId = s.details.patientId)
                or exists (from StoredImage i join StoredStudy e on e.id = i.studyId
                    where e.prior and e.details.patientId = s.details.patientId and i.dueAt is not null)))""";
    private static final String UID_LOCK = "hashtextextended(?, 0)";

    /** Takes a study's UID and an image's, so that two patients who arrive under either at once see each other. */
    public static final String LOCK_UIDS = "select 1 from pg_advisory_xact_lock(" + UID_LOCK + ") as study,"
            + " pg_advisory_xact_lock(hashtextextended(?, 1)) as image";

    private final Sql sql;

    StudyRepository(Sql sql) {
        this.sql = sql;
    }

    public static Mistake missing() {
        return new Mistake.NotFound("There is no such study. It may have been purged.");
    }

    public StoredStudy get(long id) {
        return findByIdOptional(id).orElseThrow(StudyRepository::missing);
    }

    /** As it is now, for a caller that may lock it later. Changes to this copy are not stored. */
    public StoredStudy glanceAt(long id) {
        StoredStudy study = get(id);
        getEntityManager().detach(study);
        return study;
    }

    public Optional<StoredStudy> lock(long id) {
        return Locks.one(find("id", id));
    }

    /** Locks {@link #LOCK_UIDS its UIDs} too. */
    public Optional<StoredStudy> lockFor(Source image) {
        String uid = Uids.printable(image.studyUid());
        sql.first(Integer.class, LOCK_UIDS, uid, Text.storable(image.sopInstanceUid()));
        return Locks.one(find("uid = ?1 and patientKey = ?2", uid, image.patientKey()));
    }

    public List<StoredStudy> lockHeld(long holdId) {
        return Locks.all(find("holdId = ?1 order by id", holdId));
    }

    public List<StoredStudy> lockByAccession(String accession) {
        return Locks.all(find("details.accession = ?1 order by id", Text.storable(accession)));
    }

    public List<StoredStudy> lockByUid(String uid) {
        return Locks.all(find("uid = ?1 order by id", uid));
    }

    /** Under the same Patient ID, from any issuer. */
    public List<StoredStudy> lockLaterWithFinding(StoredStudy study) {
        return ofPatient(study, ">", CURRENT_WITH_FINDING + " and s.purgedAt is null")
                .map(Locks::all)
                .orElse(List.of());
    }

    /** The other patients' studies under its UID. */
    public List<StoredStudy> lockNamesakes(StoredStudy study) {
        return Locks.all(find("uid = ?1 and id <> ?2 order by id", study.uid(), study.id()));
    }

    /** Wherever a study records who read it or judged its marks. */
    public void renameReader(String name, String newName) {
        sql.update("update study set closed_by = ? where closed_by = ?", newName, name);
        sql.update("update study set confirmed_by = ? where confirmed_by = ?", newName, name);
        sql.update("update correction set reader = ? where reader = ?", newName, name);
        sql.update("update verdict set reader = ? where reader = ?", newName, name);
    }

    // Jobs

    /** The first report of a finding waits for its priors, but no longer than stated. */
    public Optional<StoredStudy> takeDue(Instant now, Duration priorsWait) {
        return Locks.nextJob(find(
                WHERE + DUE + " and (s.retryAt is null or s.retryAt <= :now) and " + ANALYSED + " and not " + FETCHING
                        + " and (s.reportAt <= :overdue or not " + AWAITS_PRIORS + ") order by s.reportAt",
                Map.of("now", now, "overdue", now.minus(priorsWait))));
    }

    public Optional<StoredStudy> takeWithNewsForLater() {
        return Locks.nextJob(find(WHERE + "s.comparisons.newsForLater order by s.id"));
    }

    /** Not locked, since the source may be slow. */
    public Optional<StoredStudy> nextToSearchPriorsFor(Instant now) {
        return find(
                        WHERE
                                + "s.comparisons.priorsDueAt <= ?1 and s.purgedAt is null order by s.comparisons.priorsDueAt",
                        now)
                .firstResultOptional();
    }

    public Optional<StoredStudy> takeToPurgeImages(Instant before) {
        return takeFinished("s.purgedAt is null", before);
    }

    /** Not while an image of that UID comes in: intake is then asking what has been purged. */
    public Optional<StoredStudy> takeToPurgeRecords(Instant before) {
        return takeFinished("s.purgedAt is not null", before)
                .filter(study -> sql.first(
                                Boolean.class, "select pg_try_advisory_xact_lock(" + UID_LOCK + ")", study.uid())
                        .orElseThrow());
    }

    public Optional<StoredStudy> lockNextToUpgrade() {
        return Locks.one(find("attention.raisedMarks is null order by id").range(0, 0));
    }

    private Optional<StoredStudy> takeFinished(String condition, Instant before) {
        return Locks.nextJob(
                find(WHERE + FINISHED + " and " + condition + " order by s.touchedAt", Map.of("before", before)));
    }

    // Questions

    /** If the patient was corrected half way through an examination, this study is only part of it. */
    boolean lacksImagesOfAnotherPatient(StoredStudy study) {
        return count(
                        WHERE + "s.uid = ?1 and s.id <> ?2 and "
                                + HAS_IMAGE.formatted(
                                        "i.sopInstanceUid not in (select own.sopInstanceUid from StoredImage own where own.studyId = ?2)"),
                        study.uid(),
                        study.id())
                > 0;
    }

    /** Breast studies under the same Patient ID, from any issuer. Those that the caller has not locked are only glanced at. */
    public List<StoredStudy> earlierThan(StoredStudy study) {
        List<StoredStudy> earlier = ofPatient(study, "<", "s.rating.priority <> NOT_APPLICABLE")
                .map(PanacheQuery::<StoredStudy>list)
                .orElse(List.of());
        earlier.stream()
                .filter(each -> getEntityManager().getLockMode(each) == LockModeType.NONE)
                .forEach(getEntityManager()::detach);
        return earlier;
    }

    private Optional<PanacheQuery<StoredStudy>> ofPatient(StoredStudy study, String dated, String condition) {
        StudyDetails details = study.details();
        if (details.studyDate() == null
                || details.patientId() == null
                || details.patientId().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(find(
                WHERE + "s.details.patientId = ?1 and s.details.studyDate " + dated + " ?2 and " + condition
                        + " order by s.id",
                details.patientId(),
                details.studyDate()));
    }

    /** Under any patient. */
    public boolean isKnownAsBreast(String uid) {
        return list("uid", uid).stream().anyMatch(StoredStudy::isKnownAsBreast);
    }

    /** Whether one under this UID is here for any other reason than that we fetched it as a prior. */
    public boolean hasUnfetched(String uid) {
        return count("uid = ?1 and not fetchedPrior", uid) > 0;
    }

    public boolean hasBreastStudy(String patientKey, LocalDate datedAfter, Instant receivedAfter) {
        return count(
                        WHERE + "s.patientKey = ?1 and s.details.studyDate > ?2 and s.receivedAt > ?3"
                                + " and s.rating.priority <> NOT_APPLICABLE and not " + DISCARDED,
                        patientKey,
                        datedAfter,
                        receivedAfter)
                > 0;
    }

    public List<StoredStudy> inOrderOf(List<Long> ids) {
        return list("id in ?1", ids).stream()
                .sorted(Comparator.comparingInt(study -> ids.indexOf(study.id())))
                .toList();
    }

    public List<Long> idsHeldBy(long holdId) {
        return find("select id from StoredStudy where holdId = ?1 order by id", holdId)
                .project(Long.class)
                .list();
    }

    public List<StoredStudy> held() {
        return list(WHERE + HELD + " order by s.holdId, s.id");
    }

    public long countHeld() {
        return count(WHERE + HELD);
    }

    public long countAwaitingSearchForPriors() {
        return count(WHERE + "s.comparisons.priorsDueAt is not null and s.purgedAt is null");
    }

    public Backlog receiving() {
        return find("select count(*), min(s.receivedAt) " + WHERE + RECEIVING)
                .project(Backlog.class)
                .singleResult();
    }

    public Excerpt<StoredStudy> withFailedImages(int most) {
        return latest(FAILED, most);
    }

    public Excerpt<StoredStudy> withReportError(int most) {
        return latest(UNREPORTED + " and s.reportError is not null", most);
    }

    public boolean anyFailingToReport(Instant since) {
        return count(WHERE + DUE + " and s.reportError is not null", Map.of("now", since)) > 0;
    }

    public Excerpt<StoredStudy> discardedWithLateImages(int most) {
        return latest(DISCARDED + " and s.lateImages > 0", most);
    }

    /** The one that was discarded last comes first. */
    public Excerpt<StoredStudy> withRemovals(int most) {
        return Excerpt.of(
                find(WHERE + DISCARDED
                        + " and exists (from Delivery d where d.studyId = s.id and d.removedAt is null and "
                        + Delivery.TO_REMOVE + ") order by s.discardedAt desc, s.id desc"),
                most);
    }

    public Excerpt<StoredStudy> notApplicable(Instant expiry, int most) {
        return Excerpt.of(
                find(
                        WHERE + "s.rating.priority = NOT_APPLICABLE and s.attention.raisedAt > ?1 and not " + DISCARDED
                                + " and not " + READ + LATEST_FIRST,
                        expiry),
                most);
    }

    /** Of current studies that could be assessed, the latest first. */
    public List<Priority> latestPriorities(int most) {
        return find("select s.rating.priority " + WHERE + "not s.prior and s.rating.priority in (HIGH, MEDIUM, ROUTINE)"
                        + LATEST_FIRST)
                .project(Priority.class)
                .range(0, most - 1)
                .list();
    }

    private Excerpt<StoredStudy> latest(String condition, int most) {
        return Excerpt.of(find(WHERE + condition + LATEST_FIRST), most);
    }
}
