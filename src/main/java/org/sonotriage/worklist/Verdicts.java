package org.sonotriage.worklist;

import de.siegmar.fastcsv.writer.CsvWriter;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.access.Refusal;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.CsvCells;
import org.sonotriage.study.Mark;
import org.sonotriage.workflow.Workflow;

/** Whether readers agree with the marks. A verdict changes no result. */
@ApplicationScoped
public class Verdicts {
    private static final String[] HEADER = {
        "time",
        "reader",
        "verdict",
        "study_instance_uid",
        "accession",
        "sop_instance_uid",
        "frame",
        "mark",
        "probability_of_malignancy",
        "long_axis_mm",
        "pack_digest"
    };

    /** One line of the export. */
    public record Line(
            Instant at,
            String reader,
            String verdict,
            String studyUid,
            String accession,
            String sopInstanceUid,
            int frame,
            String mark,
            double probability,
            @Nullable Double longAxisMm,
            @Nullable String packDigest) {}

    private final Sql sql;
    private final Rows rows;
    private final Audit audit;
    private final Workflow workflow;

    Verdicts(Sql sql, Rows rows, Audit audit, Workflow workflow) {
        this.sql = sql;
        this.rows = rows;
        this.audit = audit;
        this.workflow = workflow;
    }

    /** Replaces the reader's earlier verdict on that mark. */
    @Transactional
    public void give(long studyId, String markKey, boolean agrees) {
        String uid = rows.get(studyId).studyInstanceUid();
        StoredImages stored = StoredImages.of(studyId, workflow, sql);
        Mark mark = stored.study().marks().stream()
                .filter(each -> StoredImages.keyOf(each).equals(markKey))
                .findFirst()
                .orElseThrow(() -> new Refusal("That mark is no longer in the study: it has been analysed again."));
        Measurements size = mark.lesion().measurements();
        sql.update(
                """
                insert into verdict (study_id, mark_key, reader, agrees, at, sop_instance_uid, frame, probability,
                    long_axis_mm, pack_digest)
                values (?, ?, ?, ?, now(), ?, ?, ?, ?, ?)
                on conflict (study_id, mark_key, reader) do update set agrees = excluded.agrees, at = excluded.at""",
                studyId,
                markKey,
                audit.who(),
                agrees,
                mark.source().sopInstanceUid(),
                mark.lesion().frame(),
                mark.lesion().probabilityOfMalignancy(),
                size == null ? null : size.longAxisMm(),
                stored.rowOf(mark.image()).packDigest());
        audit.record(Event.GAVE_VERDICT, uid, (agrees ? "agrees with " : "disagrees with ") + mark.label());
    }

    public String csv() throws IOException {
        audit.record(Event.EXPORTED_VERDICTS, "", "");
        var text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().build(text)) {
            csv.writeRecord(HEADER);
            for (Line line : sql.list(Line.class, """
                    select at, reader, case when agrees then 'agree' else 'disagree' end, uid, accession,
                        sop_instance_uid, frame, mark_key, probability, long_axis_mm, pack_digest
                    from verdict join study on study.id = study_id order by at""")) {
                csv.writeRecord(Stream.<@Nullable Object>of(
                                line.at,
                                line.reader,
                                line.verdict,
                                line.studyUid,
                                line.accession,
                                line.sopInstanceUid,
                                line.frame,
                                line.mark,
                                line.probability,
                                line.longAxisMm,
                                line.packDigest)
                        .map(value -> CsvCells.asText(Objects.toString(value, "")))
                        .toList());
            }
        }
        return text.toString();
    }
}
