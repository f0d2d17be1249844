package org.sonotriage.store.pull;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.source.ArchivedStudy;
import org.sonotriage.store.Text;

/** A study in the source: first the job of fetching it, then what tells whether it has grown. */
@Entity
@Table(name = "pull")
@SuppressWarnings("UnusedVariable") // Some columns are read only by queries.
public class Pull {
    /** Whether all the images that we want of it are here. */
    public enum Completeness {
        /** None is known to be missing. */
        WHOLE,
        /** Some are on their way, and its report waits for them. */
        FETCHING,
        /** Some have failed for too long, so it is reported without them. */
        SHORT
    }

    @Id
    private String uid = "";

    private byte[] listed = {};
    private String patientId = "";
    private String accession = "";
    private LocalDate studyDate = LocalDate.EPOCH;
    private int objects;
    private boolean prior;
    private Instant foundAt = Instant.EPOCH;
    private Instant queuedAt = Instant.EPOCH;
    private @Nullable Instant dueAt;

    @Enumerated(EnumType.STRING)
    private Completeness completeness = Completeness.WHOLE;

    private @Nullable Instant fetchingSince;
    private @Nullable String error;

    Pull() {}

    Pull(ArchivedStudy study, boolean prior, Instant now) {
        this.uid = Uids.printable(study.uid());
        this.prior = prior;
        this.foundAt = now;
        queue(study, now);
    }

    /** Some sources give no count of objects, so their studies are listed again and again. */
    boolean mayHaveGrown(ArchivedStudy study, Instant now) {
        return study.objects() != objects || (objects == 0 && isIdleSince(Retry.next(foundAt, queuedAt), now));
    }

    /** Its count stays the same if one object is deleted as another comes. So it is also listed again, ever more rarely. */
    boolean isDueForCheck(Instant now) {
        return isIdleSince(Retry.nextCheck(foundAt, queuedAt), now);
    }

    private boolean isIdleSince(Instant time, Instant now) {
        return dueAt == null && !time.isAfter(now);
    }

    final void queue(ArchivedStudy study, Instant now) {
        listed = DicomFile.of(study.attributes()).toBytes();
        patientId = Text.storable(study.attributes().text(Tag.PATIENT_ID));
        accession = Text.storable(study.attributes().text(Tag.ACCESSION_NUMBER));
        studyDate = study.date();
        objects = study.objects();
        queuedAt = dueAt == null ? now : queuedAt;
        dueAt = now;
    }

    public void start(Instant now) {
        completeness = Completeness.FETCHING;
        fetchingSince = now;
    }

    public void fail(String why, Instant now) {
        error = Text.storable(why);
        dueAt = Retry.next(queuedAt, now);
    }

    public void fallShort() {
        completeness = Completeness.SHORT;
    }

    public void finish() {
        completeness = Completeness.WHOLE;
        fetchingSince = null;
        dueAt = null;
        error = null;
    }

    public ArchivedStudy study() throws IOException {
        return new ArchivedStudy(DicomFile.read(ByteBuffer.wrap(listed)).dataSet());
    }

    public String uid() {
        return uid;
    }

    public boolean prior() {
        return prior;
    }

    public Completeness completeness() {
        return completeness;
    }
}
