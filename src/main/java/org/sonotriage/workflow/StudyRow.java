package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.scan.Source;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/** A study's place in its life cycle. */
@Entity
@Table(name = "study")
class StudyRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    String uid = "";
    String patientKey = "";

    @Nullable
    Instant closeAt;

    @Nullable
    Instant retryAt;

    @Enumerated(EnumType.STRING)
    Priority priority = Priority.UNASSESSED;

    @Nullable
    Double score;

    int revision;
    String reportedDigest = "";

    /** Creates the study if this is its first image, and holds its lock either way. */
    static StudyRow lockFor(Source image) {
        return (StudyRow) getEntityManager()
                .createNativeQuery("""
                        insert into study (uid, patient_key) values (?1, ?2)
                        on conflict (uid, patient_key) do update set uid = excluded.uid returning *""", StudyRow.class)
                .setParameter(1, Uids.printable(image.studyUid()))
                .setParameter(2, image.patientKey())
                .getSingleResult();
    }

    static StudyRow lock(long id) {
        return findById(id, LockModeType.PESSIMISTIC_WRITE);
    }

    static String uidOf(long id) {
        return getEntityManager()
                .createQuery("select uid from StudyRow where id = ?1", String.class)
                .setParameter(1, id)
                .getSingleResult();
    }

    /** One that has been quiet for long enough, and has no image waiting. */
    static Optional<StudyRow> lockNextToClose(Instant now) {
        return Queues.lockFirst(StudyRow.class, """
                select * from study where close_at <= ?1 and (retry_at is null or retry_at <= ?1)
                and not exists (select from image where study_id = study.id and due_at is not null)
                order by close_at""", now);
    }

    void update(Study study) {
        priority = study.priority();
        score = study.score().orElse(null);
    }
}
