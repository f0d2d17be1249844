package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;

/** A received object: first the job of analysing it, then its result. */
@Entity
@Table(name = "image")
class ImageRow extends PanacheEntityBase {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    long studyId;
    String spoolName = "";
    String sha256 = "";
    boolean declaredBreast;
    String caller = "";
    Instant receivedAt = Instant.EPOCH;
    int attempts;

    @Nullable
    Instant dueAt;

    @Nullable
    String packDigest;

    @Nullable
    String result;

    static Optional<ImageRow> lockNextDue(Instant now) {
        return Queues.lockFirst(ImageRow.class, "select * from image where due_at <= ?1 order by due_at, id", now);
    }

    static Optional<ImageRow> lockIfWaiting(long id) {
        return Queues.lockFirst(ImageRow.class, "select * from image where id = ?1 and due_at is not null", id);
    }

    static List<ImageRow> inOrderOfArrival(long studyId) {
        return list("studyId = ?1 order by id", studyId);
    }

    Optional<ImageRow> earlierCopy() {
        return find("studyId = ?1 and sha256 = ?2 and declaredBreast = ?3", studyId, sha256, declaredBreast)
                .firstResultOptional();
    }

    boolean hasFailed() {
        return dueAt == null
                && result != null
                && StoredResults.fromJson(result, spoolName).status() == ImageResult.Status.FAILED;
    }

    void analyseAgain(Instant now) {
        attempts = 0;
        dueAt = now;
    }
}
