package org.sonotriage.report.dicom;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The kinds of DICOM result, in the order in which they are sent. Only the SR exists without a mark. */
public enum ResultKind {
    SEG,
    SUMMARY_CAPTURE,
    IMAGE_CAPTURES,
    PRESENTATION_STATES,
    KEY_OBJECTS,
    /** Last, so that whoever sees the report finds the rest already there. */
    SR;

    public static final String DEFAULTS = "seg,sr,summary-capture";

    List<Draft> drafts(Revision revision) {
        return switch (this) {
            case SR -> List.of(new MeasurementReport(revision)::build);
            case SEG -> Segmentation.all(revision);
            case SUMMARY_CAPTURE -> SecondaryCapture.summary(revision);
            case IMAGE_CAPTURES -> SecondaryCapture.keyImages(revision);
            case PRESENTATION_STATES -> PresentationState.all(revision);
            case KEY_OBJECTS -> KeyObjectSelection.of(revision);
        };
    }

    public static ResultKind parse(String word) {
        for (ResultKind kind : values()) {
            if (kind.word().equalsIgnoreCase(word.strip().replace('_', '-'))) {
                return kind;
            }
        }
        throw new IllegalArgumentException("'" + word + "' is not one of "
                + Arrays.stream(values()).map(ResultKind::word).toList());
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
