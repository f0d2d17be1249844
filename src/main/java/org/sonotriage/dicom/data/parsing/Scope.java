package org.sonotriage.dicom.data.parsing;

/**
 * Where in the nesting of sequences a reader is.
 *
 * @param explicit whether elements are expected to state their VR
 * @param end of the nearest item or sequence whose length is borne out
 */
record Scope(int sequenceTag, int depth, boolean explicit, int end) {
    static final int UNKNOWN_END = Integer.MAX_VALUE;

    static Scope topLevel(boolean explicit) {
        return new Scope(0, 0, explicit, UNKNOWN_END);
    }

    Scope inside(ElementHead sequence) {
        return new Scope(sequence.tag(), depth + 1, sequence.explicit() && !sequence.isPassedOn(), end);
    }

    Scope endingAt(long nearer) {
        return new Scope(sequenceTag, depth, explicit, (int) nearer);
    }
}
