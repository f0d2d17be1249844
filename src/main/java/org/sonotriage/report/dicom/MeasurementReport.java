package org.sonotriage.report.dicom;

import static org.sonotriage.report.dicom.Content.code;
import static org.sonotriage.report.dicom.Content.container;
import static org.sonotriage.report.dicom.Content.text;
import static org.sonotriage.report.dicom.Content.uid;

import java.util.List;
import java.util.stream.Stream;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.report.Groups;
import org.sonotriage.report.Wording;
import org.sonotriage.scan.Signature;
import org.sonotriage.scan.Source;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.Study;

/** TID 1500 in a Comprehensive SR. */
record MeasurementReport(Revision revision) {

    DataSet build() {
        List<Source> images = revision.study().images().stream()
                .map(ImageResult::source)
                .filter(Source::canBeReferenced)
                .toList();
        DataSet document = revision.newObject(SopClass.COMPREHENSIVE_SR, "SR", "", 1)
                .put(Tag.REFERENCED_PERFORMED_PROCEDURE_STEP_SEQUENCE, List.of())
                .put(Tag.PERFORMED_PROCEDURE_CODE_SEQUENCE, List.of())
                .put(Tag.COMPLETION_FLAG, "COMPLETE")
                .put(Tag.VERIFICATION_FLAG, "UNVERIFIED");
        if (!images.isEmpty()) {
            document.put(Tag.CURRENT_REQUESTED_PROCEDURE_EVIDENCE_SEQUENCE, References.evidence(images));
        }
        if (!revision.predecessors().isEmpty()) {
            document.put(
                    Tag.PREDECESSOR_DOCUMENTS_SEQUENCE,
                    References.toReports(revision.header().text(Tag.STUDY_INSTANCE_UID), revision.predecessors()));
        }
        // Under the usual title OHIF shows only shapes, and with none an empty pane. Under this one it shows the text.
        return container(
                        revision.marks().isEmpty()
                                ? Codes.ONCOLOGY_MEASUREMENT_REPORT
                                : Codes.IMAGING_MEASUREMENT_REPORT)
                .template("1500")
                .modifiedBy(code(Codes.LANGUAGE, Codes.ENGLISH))
                .inContext(
                        code(Codes.OBSERVER_TYPE, Codes.DEVICE),
                        uid(Codes.DEVICE_OBSERVER_UID, Uids.IMPLEMENTATION),
                        text(Codes.DEVICE_OBSERVER_NAME, Signature.MODEL))
                .modifiedBy(code(Codes.PROCEDURE_REPORTED, Codes.IMAGING_PROCEDURE))
                .contains(imageLibrary(), measurements(), evaluations())
                .asRootOf(document);
    }

    /** The marked images. OHIF's text view, which an unmarked report gets, fails on any entry here. */
    private Content imageLibrary() {
        return container(Codes.IMAGE_LIBRARY)
                .contains(container(Codes.IMAGE_LIBRARY_GROUP)
                        .contains(revision.marks().stream()
                                .map(NumberedMark::source)
                                .map(References::to)
                                .distinct()
                                .map(Content::image)
                                .toList()));
    }

    /** Present even when empty: some viewers fail without it. */
    private Content measurements() {
        return container(Codes.IMAGING_MEASUREMENTS)
                .modifiedBy(
                        text(Codes.ALGORITHM_NAME, Signature.MODEL),
                        text(Codes.ALGORITHM_VERSION, revision.algorithmVersion()))
                .contains(Groups.of(
                                revision.marks(),
                                mark -> revision.findingOf(mark).number())
                        .stream()
                        .flatMap(this::groups)
                        .toList());
    }

    private Stream<Content> groups(List<NumberedMark> views) {
        Finding finding = revision.findingOf(views.getFirst());
        return new FindingGroups(finding, views, revision.trackingUid(finding)).all().stream();
    }

    private Content evaluations() {
        Study study = revision.study();
        return container(Codes.QUALITATIVE_EVALUATIONS)
                .contains(
                        text(Codes.SUMMARY, Wording.summary(study)),
                        text(Codes.IMPRESSION, study.impression()),
                        code(Codes.PROCESSING_SUMMARY, outcome(study)))
                .contains(Wording.details(study).stream()
                        .map(line -> text(Codes.COMMENT, line))
                        .toList())
                .contains(text(Codes.COMMENT, Wording.LIMITS));
    }

    private static Code outcome(Study study) {
        boolean failures = study.isIncomplete()
                || !study.unfamiliar().isEmpty()
                || !study.measuredInVain().isEmpty();
        if (study.count(Status.ANALYSED) == 0) {
            return failures ? Codes.NONE_SUCCEEDED : Codes.NOT_ATTEMPTED;
        }
        if (study.marks().isEmpty()) {
            return failures ? Codes.PARTLY_FAILED_WITHOUT_FINDINGS : Codes.SUCCEEDED_WITHOUT_FINDINGS;
        }
        return failures ? Codes.PARTLY_FAILED_WITH_FINDINGS : Codes.SUCCEEDED_WITH_FINDINGS;
    }
}
