package org.sonotriage.analysis.terms;

import java.util.List;
import java.util.Optional;

/** What the BI-RADS lexicon asks of a mass, but for its echo pattern, which no method here told reliably. */
public enum Descriptor {
    SHAPE("shape"),
    ORIENTATION("orientation"),
    MARGIN("margin"),
    POSTERIOR_FEATURES("posteriorFeatures");

    private final String key;

    Descriptor(String key) {
        this.key = key;
    }

    /** Its name in JSON. */
    public String key() {
        return key;
    }

    public Optional<Term> in(List<Term> description) {
        return description.stream().filter(term -> term.descriptor() == this).findFirst();
    }
}
