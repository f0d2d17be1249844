package org.sonotriage.store.pull;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.source.ArchivedStudy;
import org.sonotriage.sql.Excerpt;
import org.sonotriage.sql.Sql;
import org.sonotriage.store.Backlog;
import org.sonotriage.store.Text;

/** The source's studies, in the caller's transaction. Only who has the {@link #takeTurn turn} may change them. */
@Singleton
public class Pulls implements PanacheRepositoryBase<Pull, String> {
    /** A study that could not be fetched, or not all of it. */
    public record Failure(
            String studyInstanceUid,
            String patientId,
            String accession,
            LocalDate studyDate,
            boolean prior,
            Instant since,
            String error) {}

    private static final int CHECKS_AT_ONCE = 20;

    private final Sql sql;

    Pulls(Sql sql) {
        this.sql = sql;
    }

    /** One replica at a time speaks to the source. The turn ends with the transaction, or the process. */
    public boolean takeTurn() {
        return sql.first(Boolean.class, "select pg_try_advisory_xact_lock(hashtextextended('source', 2))")
                .orElseThrow();
    }

    /** Queues those that are new or may have grown. If none waits, a few that seem unchanged are checked. */
    public void notePolled(List<ArchivedStudy> studies, Instant now) {
        studies.forEach(study -> note(study, false, now, known -> known.mayHaveGrown(study, now)));
        if (nextDue(false, now).isEmpty()) {
            studies.stream()
                    .filter(study -> findById(Uids.printable(study.uid())).isDueForCheck(now))
                    .limit(CHECKS_AT_ONCE)
                    .forEach(study -> note(study, false, now, _ -> true));
        }
    }

    /** It may have been fetched before and purged since. One that polling found stays a current study. */
    public void noteAsPrior(ArchivedStudy study, Instant now) {
        note(study, true, now, Pull::prior);
    }

    /** What has been begun comes first, and then the latest. */
    public Optional<Pull> nextDue(boolean prior, Instant now) {
        return find(
                        "from Pull p where p.prior = ?1 and p.dueAt <= ?2"
                                + " order by p.fetchingSince nulls last, p.studyDate desc, p.dueAt",
                        prior,
                        now)
                .firstResultOptional();
    }

    public List<Pull> fetchingSinceBefore(Instant time) {
        return list(
                "from Pull p where p.dueAt is not null and p.completeness = FETCHING and p.fetchingSince <= ?1", time);
    }

    /** For a study that the source never listed too. */
    public Pull.Completeness completenessOf(String studyUid) {
        return find("select p.completeness from Pull p where p.uid = ?1", studyUid)
                .project(Pull.Completeness.class)
                .firstResultOptional()
                .orElse(Pull.Completeness.WHOLE);
    }

    public boolean isAwaited(String studyUid, boolean asPrior) {
        return count("uid = ?1 and prior = ?2 and dueAt is not null", studyUid, asPrior) > 0;
    }

    /** For an object that intake has acknowledged. It is noted only if intake did not keep it. */
    public void noteReceived(String sopInstanceUid, Instant now) {
        String uid = Text.storable(sopInstanceUid);
        sql.update("""
                insert into passed_over select ?, ? where not exists (select from image where sop_instance_uid = ?)
                on conflict do nothing""", uid, now, uid);
    }

    /** Under any patient, and whichever way it came. */
    public boolean hasReceived(String studyUid, String sopInstanceUid) {
        String uid = Text.storable(sopInstanceUid);
        return sql.first(Boolean.class, """
                select exists (select from passed_over where sop_instance_uid = ?) or exists (
                    select from image join study on study.id = study_id where sop_instance_uid = ? and uid = ?)""", uid, uid, Uids.printable(studyUid)).orElseThrow();
    }

    /** Of current studies. One that has failed since before the expiry is still tried, but no longer counted. */
    public Backlog waiting(Instant expiry) {
        return sql.first(Backlog.class, """
                select count(*), min(queued_at) from pull
                where due_at is not null and not prior and (error is null or queued_at > ?)""", expiry).orElseThrow();
    }

    public Excerpt<Failure> failures(int most) {
        String failing = " from pull where due_at is not null and error is not null";
        return new Excerpt<>(
                sql.list(
                        Failure.class,
                        "select uid, patient_id, accession, study_date, prior, queued_at, error" + failing
                                + " order by prior, queued_at desc, uid limit ?",
                        most),
                sql.first(Long.class, "select count(*)" + failing).orElseThrow());
    }

    /** A row stays for as long as its study, which may be short of images, and as long as polling may list it. */
    public void purge(Instant before) {
        sql.update("""
                delete from pull where queued_at < ? and not exists (select from study where study.uid = pull.uid)
                    and not exists (select from source_day where day = study_date and source_day.due_at > ?)""", before, before);
        sql.update("delete from passed_over where at < ?", before);
    }

    private void note(ArchivedStudy study, boolean prior, Instant now, Predicate<Pull> again) {
        findByIdOptional(Uids.printable(study.uid()))
                .ifPresentOrElse(
                        known -> {
                            if (again.test(known)) {
                                known.queue(study, now);
                            }
                        },
                        () -> persist(new Pull(study, prior, now)));
    }
}
