package org.sonotriage.report;

import static org.sonotriage.report.Content.container;
import static org.sonotriage.report.Content.text;

import java.util.List;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.study.Mark;
import org.sonotriage.study.ResultsJson;

/** TID 2010: flags the marked frames as key images. */
final class KeyObjectSelection {
    private KeyObjectSelection() {}

    static List<Draft> of(Edition edition) {
        return edition.marks().isEmpty() ? List.of() : List.of(() -> build(edition));
    }

    private static DataSet build(Edition edition) {
        List<Mark> marks = edition.marks();
        DataSet document = edition.newObject(SopClass.KEY_OBJECT_SELECTION, "KO", " keys", 5)
                .put(Tag.REFERENCED_PERFORMED_PROCEDURE_STEP_SEQUENCE, List.of())
                .put(
                        Tag.CURRENT_REQUESTED_PROCEDURE_EVIDENCE_SEQUENCE,
                        References.evidence(marks.stream().map(Mark::source).toList()));
        return container(Codes.OF_INTEREST)
                .template("2010")
                .contains(
                        text(Codes.KEY_OBJECT_DESCRIPTION, Wording.summary(edition.study()) + " " + ResultsJson.NOTICE))
                .contains(marks.stream()
                        .map(References::toKeyFrame)
                        .distinct()
                        .map(Content::image)
                        .toList())
                .asRootOf(document);
    }
}
