package org.sonotriage.dicom.data.parsing;

import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Tag;

/** Judges where items and sequences end. A length or a delimiter counts only if what follows bears it out. */
final class Boundaries {
    private final Cursor in;

    Boundaries(Cursor in) {
        this.in = in;
    }

    boolean sequenceCanEnd(ElementHead head, Scope outer) {
        return head.end() <= outer.end()
                && !(outer.depth() == 0 && in.tagAt(head.end()) == Element.ITEM)
                && (ElementHead.runAt(in, head.end(), head.tag(), outer.end()) > 1
                        || ElementHead.runAt(in, head.end(), 0, outer.end()) == ElementHead.SURE);
    }

    /** {@code measured} says that the scope ends where this very sequence does. */
    boolean itemCanEnd(long end, Scope sequence, boolean measured) {
        if (end >= sequence.end()) {
            return end == sequence.end();
        }
        int next = in.tagAt(end);
        if (Element.isItemOrDelimiter(next)) {
            return measured || !startsLaterSequence((int) end, sequence);
        }
        return !measured
                && Tag.follows(next, sequence.sequenceTag())
                && ElementHead.runAt(in, end, sequence.sequenceTag(), sequence.end()) == ElementHead.SURE;
    }

    /** An item after the delimiter of an outermost sequence can only be its own. */
    boolean delimiterClosesSequence(Scope sequence) {
        return in.nextTag() == Element.SEQUENCE_END && (sequence.depth() > 1 || afterDelimiter() != Element.ITEM);
    }

    /** For an item without a usable length. Deeper down, what follows could as well be an outer item's. */
    boolean itemGoesOnAfterDelimiter(Scope item, int previous) {
        int after = afterDelimiter();
        return item.depth() == 1
                && in.nextTag() == Element.SEQUENCE_END
                && (after == Element.ITEM_END
                        || (Tag.follows(after, previous) && Tag.follows(item.sequenceTag(), after)));
    }

    /**
     * For an item that nothing else ends. The parent goes on above the sequence's tag, while an item's own tags rise,
     * and mostly keep to one side of that tag and, above it, to one group.
     */
    boolean nextBelongsOutside(Scope item, int previous) {
        int tag = in.nextTag();
        boolean sameRun = tag >>> 16 == previous >>> 16 && Tag.follows(previous, item.sequenceTag());
        return previous != 0 && (!Tag.follows(tag, previous) || (Tag.follows(tag, item.sequenceTag()) && !sameRun));
    }

    private boolean startsLaterSequence(int at, Scope sequence) {
        ElementHead before = ElementHead.apparent(in, at - ElementHead.BYTES);
        return !before.explicit()
                && before.length() >= ElementHead.BYTES
                && Tag.follows(before.tag(), sequence.sequenceTag())
                && before.opensItems(in)
                && ElementHead.runAt(in, before.end(), before.tag(), sequence.end()) == ElementHead.SURE;
    }

    private int afterDelimiter() {
        return in.tagAt((long) in.position() + ElementHead.BYTES);
    }
}
