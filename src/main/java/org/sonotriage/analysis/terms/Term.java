package org.sonotriage.analysis.terms;

import static org.sonotriage.analysis.terms.Descriptor.MARGIN;
import static org.sonotriage.analysis.terms.Descriptor.ORIENTATION;
import static org.sonotriage.analysis.terms.Descriptor.POSTERIOR_FEATURES;
import static org.sonotriage.analysis.terms.Descriptor.SHAPE;

/** The words of the BI-RADS lexicon. Results store these names, so none may change. */
public enum Term {
    OVAL(SHAPE, "oval"),
    ROUND(SHAPE, "round"),
    IRREGULAR(SHAPE, "irregular"),
    PARALLEL(ORIENTATION, "parallel"),
    NOT_PARALLEL(ORIENTATION, "not parallel"),
    CIRCUMSCRIBED(MARGIN, "circumscribed"),
    NOT_CIRCUMSCRIBED(MARGIN, "not circumscribed"),
    NONE(POSTERIOR_FEATURES, "no posterior features"),
    ENHANCEMENT(POSTERIOR_FEATURES, "posterior enhancement"),
    SHADOWING(POSTERIOR_FEATURES, "posterior shadowing"),
    COMBINED(POSTERIOR_FEATURES, "combined posterior pattern");

    private final Descriptor descriptor;
    private final String words;

    Term(Descriptor descriptor, String words) {
        this.descriptor = descriptor;
        this.words = words;
    }

    public Descriptor descriptor() {
        return descriptor;
    }

    public String words() {
        return words;
    }
}
