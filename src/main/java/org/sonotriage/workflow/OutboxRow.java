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
import java.util.Optional;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.report.ResultKind;

/** One finished object for one destination. A retry resends these bytes. */
@Entity
@DynamicUpdate
@Table(name = "outbox")
class OutboxRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    long studyId;
    int revision;
    String destination = "";

    @Enumerated(EnumType.STRING)
    ResultKind kind = ResultKind.SR;

    byte[] content = {};
    int attempts;
    int refusals;

    @Nullable
    Instant dueAt;

    @Nullable
    Instant deliveredAt;

    @Nullable
    String lastError;

    static void enqueue(StudyRow study, Route route, ResultKind kind, DicomFile object, Instant now) {
        var row = new OutboxRow();
        row.studyId = study.id;
        row.revision = study.revision;
        row.destination = route.name();
        row.kind = kind;
        row.content = object.toBytes();
        row.dueAt = now;
        row.persist();
    }

    static Optional<OutboxRow> lockNextDue(Route route, Instant now) {
        return Queues.lockFirst(
                OutboxRow.class,
                "select * from outbox where destination = ?1 and due_at <= ?2 order by due_at, id",
                route.name(),
                now);
    }

    /** An old "no finding" must not reach the PACS after the revision that replaces it. */
    boolean isSuperseded() {
        return StudyRow.count("id = ?1 and revision > ?2", studyId, revision) > 0;
    }

    static boolean exists(StudyRow study, Route route, ResultKind kind) {
        return count(
                        "studyId = ?1 and revision = ?2 and destination = ?3 and kind = ?4",
                        study.id,
                        study.revision,
                        route.name(),
                        kind)
                > 0;
    }
}
