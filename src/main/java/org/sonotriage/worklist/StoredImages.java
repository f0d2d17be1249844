package org.sonotriage.worklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.Mark;
import org.sonotriage.study.Study;
import org.sonotriage.workflow.Workflow;

/** A study's results so far, each matched with its row. */
record StoredImages(Study study, List<Stored> rows) {
    /** The row of one image. */
    public record Stored(
            long id,
            String spoolName,
            boolean purged,
            @Nullable String packDigest) {}

    static StoredImages of(long studyId, Workflow workflow, Sql sql) {
        return workflow.study(studyId)
                .map(study -> new StoredImages(
                        study,
                        sql.list(
                                Stored.class,
                                "select id, spool_name, purged, pack_digest from image where study_id = ?",
                                studyId)))
                .orElseThrow(() -> new Missing("There is no such study. It may have been purged."));
    }

    /** Changes with all that a reader judges: the image, the outline and the probability. */
    static String keyOf(Mark mark) {
        StringBuilder judged = new StringBuilder(
                mark.source().sopInstanceUid() + " " + mark.lesion().frame() + " " + mark.percent());
        mark.lesion().mask().runs().forEach(run -> judged.append(" " + run.y() + " " + run.from() + " " + run.to()));
        return UUID.nameUUIDFromBytes(judged.toString().getBytes(UTF_8)).toString();
    }

    Stored rowOf(ImageResult image) {
        return rows.stream()
                .filter(row -> image.file().endsWith(row.spoolName))
                .findFirst()
                .orElseThrow(() -> new Missing("The study has just been purged."));
    }

    /** An image that failed is never decoded again for a page: it may be one that crashes a codec. */
    boolean isViewable(ImageResult image) {
        return !rowOf(image).purged
                && image.status() != ImageResult.Status.FAILED
                && image.source().columns() > 0;
    }

    Optional<ImageResult> viewable(long imageId) {
        return study.entries().stream()
                .map(Study.Entry::image)
                .filter(image -> rowOf(image).id == imageId && isViewable(image))
                .findFirst();
    }

    List<Mark> marksOn(ImageResult image) {
        return study.marks().stream()
                .filter(mark -> mark.image().file().equals(image.file()))
                .toList();
    }
}
