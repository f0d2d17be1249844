package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.report.StudyAttributes;
import org.sonotriage.scan.Source;
import org.sonotriage.study.Priority;

/** One patient's images under one Study Instance UID, and their place in the life cycle. */
@Entity
@DynamicUpdate
@Table(name = "study")
class StudyRow extends PanacheEntityBase {
    static final String UID_LOCK = "hashtextextended(?1, 0)";

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    String uid = "";
    String patientKey = "";

    @Nullable
    String patientId;

    @Nullable
    String patientName;

    String accession = "";
    String description = "";
    byte @Nullable [] header;

    Instant receivedAt = Instant.EPOCH;
    Instant touchedAt = Instant.EPOCH;
    boolean prior;
    boolean shadow;

    @Nullable
    Instant closeAt;

    @Nullable
    Instant retryAt;

    @Nullable
    String closeError;

    @Nullable
    Long holdId;

    @Nullable
    Instant discardedAt;

    @Nullable
    Instant purgedAt;

    @Enumerated(EnumType.STRING)
    Priority priority = Priority.NOT_APPLICABLE;

    @Nullable
    Double score;

    String reason = "";
    String tally = "";
    Instant raisedAt = Instant.EPOCH;

    @Nullable
    Long keyImageId;

    @Nullable
    Double keyProbability;

    @Nullable
    String keySize;

    @Enumerated(EnumType.STRING)
    @Nullable
    Priority announced;

    int revision;
    String reportedDigest = "";
    String[] reportedSegs = {};

    /** Locks the study's and the image's UID too, so that two patients who arrive under either at once see each other. */
    static Optional<StudyRow> lockFor(Source image) {
        String uid = Uids.printable(image.studyUid());
        Queries.first(
                Integer.class,
                "select 1 from pg_advisory_xact_lock(" + UID_LOCK
                        + ") as study, pg_advisory_xact_lock(hashtextextended(?2, 1)) as image",
                uid,
                Queries.storable(image.sopInstanceUid()));
        return Queries.first(
                StudyRow.class,
                "select * from study where uid = ?1 and patient_key = ?2 for no key update",
                uid,
                image.patientKey());
    }

    static Optional<StudyRow> lock(long id) {
        return Queries.first(StudyRow.class, "select * from study where id = ?1 for no key update", id);
    }

    static List<StudyRow> lockHeld(long holdId) {
        return Queries.list(
                StudyRow.class, "select * from study where hold_id = ?1 order by id for no key update", holdId);
    }

    static String uidOf(long id) {
        return Queries.first(String.class, "select uid from study where id = ?1", id)
                .orElseThrow();
    }

    /** The latest image speaks for the patient, so that a corrected name or a late accession number shows. */
    void describe(DataSet image) {
        if (accession.isEmpty() || !image.text(Tag.ACCESSION_NUMBER).isEmpty()) {
            header = DicomFile.of(StudyAttributes.of(image)).toBytes();
            patientId = Queries.storable(image.text(Tag.PATIENT_ID));
            patientName = Queries.storable(image.text(Tag.PATIENT_NAME));
            accession = Queries.storable(image.text(Tag.ACCESSION_NUMBER));
            description = Queries.storable(image.text(Tag.STUDY_DESCRIPTION));
        }
    }

    DataSet attributes() {
        try {
            return DicomFile.read(ByteBuffer.wrap(Objects.requireNonNull(header)))
                    .dataSet();
        } catch (DicomException e) {
            throw new UncheckedIOException(e);
        }
    }

    void touch(Instant now) {
        touchedAt = now;
        purgedAt = null;
    }

    void reopen(Instant now, Duration quietPeriod) {
        touch(now);
        closeAt = now.plus(quietPeriod);
    }

    /** What shadow mode or a discard kept back is due again. */
    void bringIntoPlay(boolean inShadow, Instant now) {
        if (shadow && !inShadow) {
            reportedDigest = "";
            announced = null;
        }
        if (discardedAt != null) {
            raisedAt = now;
        }
        shadow = inShadow;
        discardedAt = null;
    }

    boolean isCheckedForRivals() {
        return priority != Priority.NOT_APPLICABLE && discardedAt == null;
    }

    void rate(Priority next, String why, Instant now) {
        if (next.compareTo(priority) < 0) {
            raisedAt = now;
        }
        priority = next;
        reason = why;
    }

    /** An image that has not been looked at must not pass as routine. */
    void awaitAnalysis(Instant now) {
        if (!priority.isRaised()) {
            rate(Priority.UNASSESSED, "Images are waiting to be analysed.", now);
        }
    }

    boolean hasImagesWaiting() {
        return Queries.exists("select from image where study_id = ?1 and due_at is not null", id);
    }

    boolean isInPlay() {
        return holdId == null && discardedAt == null;
    }
}
