package org.sonotriage.worklist;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.imaging.Outline;
import org.sonotriage.report.Ink;
import org.sonotriage.scan.Source;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.Mark;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;
import org.sonotriage.workflow.Workflow;
import org.sonotriage.worklist.StudyView.Finding;
import org.sonotriage.worklist.StudyView.Image;
import org.sonotriage.worklist.StudyView.Verdict;

/** One study in full, and its downloads. */
@ApplicationScoped
public class Studies {
    private final Sql sql;
    private final Rows rows;
    private final Audit audit;
    private final Workflow workflow;
    private final ObjectMapper json;

    Studies(Sql sql, Rows rows, Audit audit, Workflow workflow, ObjectMapper json) {
        this.sql = sql;
        this.rows = rows;
        this.audit = audit;
        this.workflow = workflow;
        this.json = json;
    }

    public StudyView view(long id) {
        Row row = rows.get(id);
        audit.recordOnce(Event.SAW_STUDY, row.studyInstanceUid());
        StoredImages stored = StoredImages.of(id, workflow, sql);
        List<Verdict> verdicts = sql.list(
                Verdict.class, "select mark_key, reader, agrees, at from verdict where study_id = ? order by at", id);
        return new StudyView(
                row,
                stored.study().conflicts(),
                images(stored, verdicts),
                sql.list(
                        Delivery.class,
                        Delivery.SELECT + "where study_id = ? order by outbox.revision desc, destination, outbox.id",
                        id),
                row.state() == Row.State.DISCARDED ? workflow.removals(id) : List.of());
    }

    /** {@code results.json}, with each image named by its UID and not by where it is kept. */
    public JsonNode results(long id) {
        Row row = rows.get(id);
        // What has been analysed so far could read as an all-clear.
        if (row.imagesWaiting() > 0) {
            throw new Missing("There are no results yet: images still wait for analysis.");
        }
        audit.record(Event.DOWNLOADED_RESULT, row.studyInstanceUid(), "results.json");
        JsonNode results =
                json.valueToTree(ResultsJson.of(workflow.study(id).stream().toList(), workflow.pack()));
        results.findParents("file")
                .forEach(image -> ((ObjectNode) image)
                        .put("file", image.path("sopInstanceUid").asText("unknown") + ".dcm"));
        return results;
    }

    public DicomFile download(long deliveryId) {
        var gone = new Missing("That result is no longer kept.");
        Delivery delivery = sql.first(Delivery.class, Delivery.SELECT + "where outbox.id = ?", deliveryId)
                .filter(Delivery::downloadable)
                .orElseThrow(() -> gone);
        DicomFile result = workflow.result(deliveryId).orElseThrow(() -> gone);
        audit.record(Event.DOWNLOADED_RESULT, rows.get(delivery.study()).studyInstanceUid(), delivery.kind());
        return result;
    }

    private static List<Image> images(StoredImages stored, List<Verdict> verdicts) {
        return stored.study().entries().stream()
                .filter(entry -> !entry.resend())
                .map(entry -> image(entry, stored, verdicts))
                .toList();
    }

    private static Image image(Study.Entry entry, StoredImages stored, List<Verdict> verdicts) {
        ImageResult image = entry.image();
        Source source = image.source();
        return new Image(
                stored.rowOf(image).id(),
                source.sopInstanceUid(),
                Mark.nameOf(source),
                source.side().words(),
                source.columns(),
                source.rows(),
                source.frames(),
                image.status(),
                image.reason(),
                note(entry),
                image.unfamiliar(),
                stored.isViewable(image),
                stored.marksOn(image).stream()
                        .map(mark -> finding(mark, stored.study(), verdicts))
                        .toList());
    }

    private static @Nullable String note(Study.Entry entry) {
        ImageResult original = entry.repeatOf();
        if (original != null) {
            return "repeats " + Mark.nameOf(original.source()) + ", where its marks are shown";
        }
        ImageResult image = entry.image();
        return image.isAnalysed() && image.source().isCine()
                ? image.framesAnalysed() + " of " + image.source().frames() + " frames analysed"
                : null;
    }

    private static Finding finding(Mark mark, Study study, List<Verdict> verdicts) {
        String key = StoredImages.keyOf(mark);
        Measurements size = mark.lesion().measurements();
        return new Finding(
                key,
                mark.number(),
                mark.lesion().frame(),
                mark.lesion().probabilityOfMalignancy(),
                Ink.of(mark, study),
                mark.size(),
                size == null ? null : size.areaMm2(),
                mark.description(),
                new Outline(mark.lesion().mask()).points(),
                size == null ? List.of() : List.of(size.longAxis(), size.shortAxis()),
                verdicts.stream().filter(verdict -> verdict.mark().equals(key)).toList());
    }
}
