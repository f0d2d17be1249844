package org.sonotriage.store.intake;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import org.sonotriage.sql.Sql;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;

/** Adds an image to a study in one round trip, in the caller's transaction. */
@Singleton
public record FollowerTable(Sql sql) {
    /** A study with PostgreSQL's own version of its row, which any change replaces. */
    public record Seen(long studyId, String studyUid, String version) {}

    /** The caller has locked it, and flushed its changes. */
    public Seen see(StoredStudy study) {
        return sql.first(Seen.class, "select id, uid, xmin::text from study where id = ?", study.id())
                .orElseThrow();
    }

    /**
     * Unless the study has changed since it was seen, or the image has a namesake. The locks are a statement of their
     * own, so that the next one sees what their last holder did.
     */
    public Optional<Seen> add(StoredImage image, Seen study, Instant now, Instant reportAt) {
        return sql.first(
                Seen.class,
                StudyRepository.LOCK_UIDS + """
                ; with unchanged as (
                    update study set touched_at = ?, close_at = ?
                    where id = ? and xmin::text = ?
                        and not exists (select from image where study_id = study.id and checksum = ?)
                        and not exists (select from image where sop_instance_uid = ?)
                    returning id, uid, xmin::text as version, prior, touched_at
                ), added as (
                    insert into image (study_id, prior, received_at, due_at,
                        spool_name, checksum, sop_instance_uid, declared_breast, caller, scanner)
                    select id, prior, touched_at, touched_at, ?, ?, ?, ?, ?, ? from unchanged
                ) select id, uid, version from unchanged""",
                study.studyUid,
                image.sopInstanceUid(),
                now,
                reportAt,
                study.studyId,
                study.version,
                image.checksum(),
                image.sopInstanceUid(),
                image.spoolName(),
                image.checksum(),
                image.sopInstanceUid(),
                image.declaredBreast(),
                image.caller(),
                image.scanner());
    }
}
