package org.sonotriage.report.dicom;

import static org.sonotriage.report.dicom.Codes.dcm;
import static org.sonotriage.report.dicom.Codes.sct;

import org.sonotriage.analysis.terms.Descriptor;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.dicom.data.Code;

/** BI-RADS terms in the codes of TID 4206. RadLex has the one that DICOM's context groups lack. */
final class Lexicon {
    private Lexicon() {}

    static Content coded(Term term) {
        return Content.code(name(term.descriptor()), value(term));
    }

    private static Code name(Descriptor descriptor) {
        return switch (descriptor) {
            case SHAPE -> sct("107644003", "Shape");
            case ORIENTATION -> dcm("111354", "Orientation");
            case MARGIN -> dcm("111037", "Margins");
            case POSTERIOR_FEATURES -> dcm("111366", "Posterior acoustic features");
        };
    }

    private static Code value(Term term) {
        return switch (term) {
            case OVAL -> sct("84360004", "Ovoid shape (Oval)");
            case ROUND -> sct("42700002", "Round shape");
            case IRREGULAR -> sct("49608001", "Irregular");
            case PARALLEL -> dcm("111355", "Parallel");
            case NOT_PARALLEL -> dcm("111356", "Not parallel");
            case CIRCUMSCRIBED -> sct("129738007", "Circumscribed lesion");
            case NOT_CIRCUMSCRIBED -> new Code("RID34355", "RADLEX", "Non-circumscribed margin");
            case NONE -> dcm("111367", "No posterior acoustic features");
            case ENHANCEMENT -> dcm("111368", "Posterior enhancement");
            case SHADOWING -> dcm("111369", "Posterior shadowing");
            case COMBINED -> dcm("111370", "Combined posterior enhancement and shadowing");
        };
    }
}
