package org.sonotriage.report.dicom;

import static org.sonotriage.report.dicom.Content.container;
import static org.sonotriage.report.dicom.Content.text;

import java.util.List;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.report.Wording;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.ResultsJson;

/** TID 2010: flags the marked frames as key images. */
final class KeyObjectSelection {
    private KeyObjectSelection() {}

    static List<Draft> of(Revision revision) {
        return revision.marks().isEmpty() ? List.of() : List.of(() -> build(revision));
    }

    private static DataSet build(Revision revision) {
        List<NumberedMark> marks = revision.marks();
        DataSet document = revision.newObject(SopClass.KEY_OBJECT_SELECTION, "KO", "Keys", 5)
                .put(Tag.REFERENCED_PERFORMED_PROCEDURE_STEP_SEQUENCE, List.of())
                .put(
                        Tag.CURRENT_REQUESTED_PROCEDURE_EVIDENCE_SEQUENCE,
                        References.evidence(
                                marks.stream().map(NumberedMark::source).toList()));
        return container(Codes.OF_INTEREST)
                .template("2010")
                .contains(text(
                        Codes.KEY_OBJECT_DESCRIPTION, Wording.summary(revision.study()) + " " + ResultsJson.NOTICE))
                .contains(marks.stream()
                        .map(References::toKeyFrame)
                        .distinct()
                        .map(Content::image)
                        .toList())
                .asRootOf(document);
    }
}
