package org.sonotriage.report.dicom;

import static org.sonotriage.report.dicom.Content.code;
import static org.sonotriage.report.dicom.Content.container;
import static org.sonotriage.report.dicom.Content.number;
import static org.sonotriage.report.dicom.Content.polyline;
import static org.sonotriage.report.dicom.Content.text;
import static org.sonotriage.report.dicom.Content.uid;

import java.util.List;
import java.util.stream.Stream;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Point;
import org.sonotriage.report.Wording;
import org.sonotriage.scan.Signature;
import org.sonotriage.scan.Source;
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
                .contains(revision.marks().stream().flatMap(this::groups).toList());
    }

    /** Viewers draw one shape a group, so the axes get a second group. It has no numbers: two labels would overlap. */
    private Stream<Content> groups(NumberedMark mark) {
        Content outlined = group(mark.label(), revision.trackingUid(mark))
                .contains(code(Codes.FINDING, Codes.MASS))
                .modifiedBy(site(mark))
                .contains(
                        region(new Outline(mark.mask()).points(), mark),
                        number(Codes.PROBABILITY_OF_CANCER, mark.percent(), Codes.PERCENT))
                .contains(mark.mark().description().stream().map(Lexicon::coded).toList());
        Measurements size = mark.measurements();
        if (size == null) {
            return Stream.of(outlined);
        }
        return Stream.of(
                outlined.contains(
                        axis(Codes.LONG_AXIS, size.longAxisMm(), size.longAxis(), mark),
                        axis(Codes.SHORT_AXIS, size.shortAxisMm(), size.shortAxis(), mark),
                        number(Codes.AREA, size.areaMm2(), Codes.SQUARE_MILLIMETRE)),
                group(mark.label() + " axes", Uids.derivedFrom(revision.trackingUid(mark) + " axes"))
                        .contains(region(size.longAxis().crossedWith(size.shortAxis()), mark)));
    }

    private static Content group(String identifier, String trackingUid) {
        return container(Codes.MEASUREMENT_GROUP)
                .template("1410")
                .inContext(text(Codes.TRACKING_IDENTIFIER, identifier), uid(Codes.TRACKING_UID, trackingUid));
    }

    private static Content site(NumberedMark mark) {
        Content breast = code(Codes.FINDING_SITE, Codes.BREAST);
        return switch (mark.source().side()) {
            case LEFT -> breast.modifiedBy(code(Codes.LATERALITY, Codes.LEFT));
            case RIGHT -> breast.modifiedBy(code(Codes.LATERALITY, Codes.RIGHT));
            case NOT_STATED -> breast;
        };
    }

    private static Content region(List<Point> points, NumberedMark mark) {
        return polyline(points, References.toKeyFrame(mark)).named(Codes.IMAGE_REGION);
    }

    private static Content axis(Code name, double millimetres, Outline.Axis axis, NumberedMark mark) {
        return number(name, millimetres, Codes.MILLIMETRE)
                .inferredFrom(polyline(List.of(axis.from(), axis.to()), References.toKeyFrame(mark)));
    }

    private Content evaluations() {
        Study study = revision.study();
        return container(Codes.QUALITATIVE_EVALUATIONS)
                .contains(text(Codes.SUMMARY, Wording.summary(study)), code(Codes.PROCESSING_SUMMARY, outcome(study)))
                .contains(Wording.details(study).stream()
                        .map(line -> text(Codes.COMMENT, line))
                        .toList())
                .contains(text(Codes.COMMENT, Wording.LIMITS));
    }

    private static Code outcome(Study study) {
        boolean failures = study.isIncomplete() || !study.unfamiliar().isEmpty();
        if (study.count(Status.ANALYSED) == 0) {
            return failures ? Codes.NONE_SUCCEEDED : Codes.NOT_ATTEMPTED;
        }
        if (study.marks().isEmpty()) {
            return failures ? Codes.PARTLY_FAILED_WITHOUT_FINDINGS : Codes.SUCCEEDED_WITHOUT_FINDINGS;
        }
        return failures ? Codes.PARTLY_FAILED_WITH_FINDINGS : Codes.SUCCEEDED_WITH_FINDINGS;
    }
}
