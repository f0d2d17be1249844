package org.sonotriage.store;

import static org.sonotriage.store.StoredImage.WAITING;

import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.sql.Sql;

/** Finds and locks images, in the caller's transaction. */
@Singleton
public class ImageRepository implements PanacheRepository<StoredImage> {
    private static final String WHERE = "from StoredImage i where ";
    private static final String WITH_STUDY = "from StoredImage i join StoredStudy s on s.id = i.studyId where ";

    /** One scanner's day. The scores are null if none of its images was analysed. */
    public record Day(
            String scanner,
            LocalDate date,
            long images,
            @Nullable Double medianScore,
            @Nullable Double ninetiethPercentileScore) {}

    /** A study's images that are due for analysis. */
    public record Queue(long studyId, boolean prior) {}

    private final Sql sql;

    ImageRepository(Sql sql) {
        this.sql = sql;
    }

    /** The first few, priors last: those with the fewest images, or else those that have waited longest. */
    public List<Queue> queues(Instant now, boolean shortestFirst) {
        return sql.list(Queue.class, """
                select study_id, prior from image where due_at <= ? group by 1, 2
                order by prior, case when ? then count(*) end, min(due_at), min(id) limit 64""", now, shortestFirst);
    }

    /** The one that has waited longest, of those that nobody else has. */
    public Optional<StoredImage> takeDue(Queue queue, Instant now) {
        return Locks.nextJob(find(
                "studyId = ?1 and prior = ?2 and dueAt <= ?3 order by dueAt, id", queue.studyId, queue.prior, now));
    }

    public Optional<StoredImage> lockIfWaiting(long id) {
        return Locks.one(find(WHERE + "i.id = ?1 and " + WAITING, id));
    }

    public List<StoredImage> inOrderOfArrival(StoredStudy study) {
        return list("studyId = ?1 order by id", study.id());
    }

    /** The study's images that have the same bytes, and any study's that have the same SOP Instance UID. */
    public List<StoredImage> namesakesOf(StoredImage image, StoredStudy study) {
        return list(
                "(studyId = ?1 and checksum = ?2) or (sopInstanceUid = ?3 and sopInstanceUid <> '')",
                study.id(),
                image.checksum(),
                image.sopInstanceUid());
    }

    /** The ids of the other studies that have one of its images. */
    public List<Long> studiesSharingWith(StoredStudy study) {
        return find("""
                select distinct theirs.studyId from StoredImage mine
                join StoredImage theirs on theirs.sopInstanceUid = mine.sopInstanceUid
                where mine.studyId = ?1 and theirs.studyId <> ?1 and mine.sopInstanceUid <> ''""", study.id()).project(Long.class).list();
    }

    public long countOf(Collection<Long> studyIds) {
        return count("studyId in ?1", studyIds);
    }

    /** How many images stand under more than one patient in these studies. */
    public long countSharedByPatients(Collection<Long> studyIds) {
        return sql.first(Long.class, """
                select count(*) from (
                    select from image join study on study.id = study_id where study_id = any(?) and sop_instance_uid <> ''
                    group by sop_instance_uid having count(distinct patient_key) > 1) as shared""", (Object) studyIds.toArray(Long[]::new))
                .orElseThrow();
    }

    public boolean anyWaiting(StoredStudy study) {
        return count(WHERE + "i.studyId = ?1 and " + WAITING, study.id()) > 0;
    }

    public boolean anyPurged(StoredStudy study) {
        return count("studyId = ?1 and purged", study.id()) > 0;
    }

    /** Of every patient. */
    public List<StoredImage> underStudyUid(String uid) {
        return list("select i " + WITH_STUDY + "s.uid = ?1", uid);
    }

    public Map<Long, Long> countWaitingByStudy(List<Long> studyIds) {
        return find("select i.studyId " + WHERE + "i.studyId in ?1 and " + WAITING, studyIds)
                .project(Long.class)
                .list()
                .stream()
                .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    }

    public List<Long> keptAmong(List<Long> imageIds) {
        return find("select id from StoredImage where id in ?1 and not purged", imageIds)
                .project(Long.class)
                .list();
    }

    public boolean refersTo(String spoolName) {
        return count("spoolName = ?1 and not purged", spoolName) > 0;
    }

    public Backlog waiting() {
        return find("select count(*), min(i.receivedAt) " + WHERE + WAITING)
                .project(Backlog.class)
                .singleResult();
    }

    /** Of a current study whose last image came before this time. */
    public boolean anyWaitingSince(Instant time) {
        return count(WITH_STUDY + WAITING + " and not i.prior and s.touchedAt < ?1", time) > 0;
    }

    /** Of breast studies that were taken as current. */
    public List<String> scannersWithOldDates(Instant since) {
        return scannersDoubted("not s.prior and s.rating.priority <> NOT_APPLICABLE", since);
    }

    public List<String> scannersOfDoubtedHighPriors(Instant since) {
        return scannersDoubted("s.prior and s.rating.priority = HIGH", since);
    }

    private List<String> scannersDoubted(String condition, Instant since) {
        return find(
                        "select distinct i.scanner " + WITH_STUDY + "s.dateDoubted and s.receivedAt > ?1 and "
                                + condition + " order by 1",
                        since)
                .project(String.class)
                .list();
    }

    /** Priors are left out: they tell of a scanner as it once was. The driver gives the service's time zone. */
    public List<Day> daysSince(Instant start) {
        return sql.list(Day.class, """
                select coalesce(nullif(scanner, ''), caller), received_at::date, count(*),
                    percentile_cont(0.5) within group (order by score),
                    percentile_cont(0.9) within group (order by score)
                from image where received_at >= ? and not prior and status is not null
                group by 1, 2 order by 1, 2""", start);
    }

    public void deleteAllOf(StoredStudy study) {
        delete("studyId", study.id());
    }
}
