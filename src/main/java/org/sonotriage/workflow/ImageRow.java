package org.sonotriage.workflow;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.inference.PackManifest;

/** A received object: first the job of analysing it, then its result. */
@Entity
@DynamicUpdate
@Table(name = "image")
class ImageRow extends PanacheEntityBase {
    private static final ObjectMapper JSON =
            new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    long studyId;
    String spoolName = "";
    String sha256 = "";
    String sopInstanceUid = "";
    boolean declaredBreast;
    String caller = "";
    String scanner = "";
    Instant receivedAt = Instant.EPOCH;
    boolean prior;
    boolean purged;

    int attempts;

    @Nullable
    Instant dueAt;

    @Nullable
    String packDigest;

    @Nullable
    String result;

    @Enumerated(EnumType.STRING)
    ImageResult.@Nullable Status status;

    @Nullable
    Double score;

    static List<ImageRow> inOrderOfArrival(long studyId) {
        return list("studyId = ?1 order by id", studyId);
    }

    /** The study's images that have the same bytes, and any study's that have the same SOP Instance UID. */
    List<ImageRow> namesakes(long study) {
        return list(
                "(studyId = ?1 and sha256 = ?2) or (sopInstanceUid = ?3 and sopInstanceUid <> '')",
                study,
                sha256,
                sopInstanceUid);
    }

    /** Once a file is purged, its UID is all that there is to go by. */
    boolean isCopyOf(ImageRow namesake) {
        return (namesake.purged || sha256.equals(namesake.sha256)) && (namesake.declaredBreast || !declaredBreast);
    }

    boolean hasFailed() {
        return dueAt == null && status == ImageResult.Status.FAILED;
    }

    void queue(Instant now) {
        attempts = 0;
        dueAt = now;
    }

    /** Without the file's path, so that the data folder can move. */
    void keep(ImageResult found, PackManifest pack) {
        result = JSON.<ObjectNode>valueToTree(found).without("file").toString();
        sopInstanceUid = Queries.storable(found.source().sopInstanceUid());
        status = found.status();
        score = found.score();
        packDigest = pack.digest();
        dueAt = null;
    }

    Optional<ImageResult> resultIn(Spool spool) {
        try {
            return result == null
                    ? Optional.empty()
                    : Optional.of(JSON.treeToValue(
                            ((ObjectNode) JSON.readTree(result))
                                    .put("file", spool.path(spoolName).toString()),
                            ImageResult.class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
