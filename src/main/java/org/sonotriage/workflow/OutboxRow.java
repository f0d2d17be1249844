package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Set;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;

/** One finished object or message for one destination. A retry resends the same bytes. */
@Entity
@DynamicUpdate
@Table(name = "outbox")
class OutboxRow extends PanacheEntityBase {
    // The kinds beside those of ResultKind.
    static final String ORIGINAL = "ORIGINAL";
    static final String ALERT = "ALERT";
    static final String WITHDRAWAL = "WITHDRAWAL";

    /** Why it waits no longer. */
    enum Outcome {
        DELIVERED,
        SUPERSEDED,
        /** A refused SEG, for which Secondary Captures went. */
        REPLACED,
        STALE,
        CANCELLED,
        /** It could not be written. */
        WITHHELD,
        GIVEN_UP
    }

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    long studyId;
    int revision;
    String destination = "";
    String kind = "";
    byte @Nullable [] content;

    @Nullable
    Long imageId;

    @Nullable
    String sopUid;

    @Nullable
    String seriesUid;

    @Nullable
    String fingerprint;

    Instant queuedAt = Instant.EPOCH;
    int attempts;
    int refusals;

    @Nullable
    Instant dueAt;

    @Nullable
    Instant triedAt;

    @Nullable
    Instant deliveredAt;

    @Nullable
    String lastError;

    @Enumerated(EnumType.STRING)
    @Nullable
    Outcome outcome;

    static OutboxRow of(StudyRow study, String destination, String kind, Instant now) {
        var row = new OutboxRow();
        row.studyId = study.id;
        row.revision = study.revision;
        row.destination = destination;
        row.kind = kind;
        row.queuedAt = now;
        row.dueAt = now;
        return row;
    }

    OutboxRow holding(byte[] bytes) {
        content = bytes;
        return this;
    }

    OutboxRow naming(DicomFile object) {
        sopUid = object.sopInstanceUid();
        seriesUid = object.dataSet().text(Tag.SERIES_INSTANCE_UID);
        return this;
    }

    OutboxRow withheld(String why) {
        lastError = Queries.storable(why);
        end(Outcome.WITHHELD);
        return this;
    }

    void end(Outcome how) {
        outcome = how;
        dueAt = null;
    }

    boolean isResult() {
        return !Set.of(ORIGINAL, ALERT, WITHDRAWAL).contains(kind);
    }
}
