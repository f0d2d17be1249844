package org.sonotriage.dicom.data.parsing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;

/**
 * One reading of the bytes before an element's value (PS3.5 7.1). Writers mix the forms up, so the right reading is
 * the one that other elements follow. The look ahead is of a fixed length.
 *
 * @param stated null if no valid VR is stated
 */
record ElementHead(int tag, boolean explicit, @Nullable Vr stated, int length, int valueAt) {
    /** The least that a head takes, and all that an item's or a delimiter's does. */
    static final int BYTES = 8;

    /** So many elements in a row are no accident. */
    static final int SURE = 3;

    private static final int LONG_BYTES = 12;

    /** Steps over the next head. {@code end} is where the enclosing item ends, if that is known. */
    static ElementHead take(Cursor in, boolean explicit, int end) throws DicomException {
        in.count();
        if (in.bytes().remaining() < BYTES) {
            throw new DicomException("the data is truncated: it ends where another element should start");
        }
        ElementHead regular = explicit ? apparent(in, in.position()) : implicit(in, in.position());
        ElementHead head = regular.isBeyondDoubt(in, explicit) ? regular : likeliest(in, regular, end);
        boolean credible = !head.isFalseGroupLength() && (head.fits(in) || head.opensItems(in) || head.isPixelData());
        if (explicit && !head.explicit && !credible) {
            throw new DicomException("the data is damaged: " + Tag.format(head.tag) + " has no valid VR");
        }
        if (head.explicit != explicit || !head.equals(regular)) {
            in.note(Framing.MENDED);
        }
        in.take(head.valueAt - in.position(), head.tag);
        return head;
    }

    /** Explicit if a VR stands there. At least {@link #BYTES} must be left. */
    static ElementHead apparent(Cursor in, int at) {
        Vr vr = vrAt(in, at);
        if (vr == null) {
            return implicit(in, at);
        }
        return vr.hasLongLength() ? withLongLength(in, at, vr) : withShortLength(in, at, vr);
    }

    /** How many elements, up to {@link #SURE}, seem to stand in a row from here. */
    static int runAt(Cursor in, long start, int tagBefore, int end) {
        long at = start;
        int previous = tagBefore;
        for (int count = 0; count < SURE; count++) {
            if (at == end || at == in.bytes().limit() || Element.isItemOrDelimiter(in.tagAt(at))) {
                return SURE;
            }
            if (at + BYTES > in.bytes().limit()) {
                return count;
            }
            ElementHead head = apparent(in, (int) at);
            if (head.isFalseGroupLength()) {
                return count;
            }
            if (head.isPixelData() || head.opensItems(in)) {
                return SURE;
            }
            if (!head.fits(in) || !(head.explicit || Tag.follows(head.tag, previous))) {
                return count;
            }
            at = head.end();
            previous = head.tag;
        }
        return SURE;
    }

    Vr vr() {
        return stated == null || stated == Vr.UN ? Tag.vrOf(tag) : stated;
    }

    /** What a sender passed on as UN is implicit little endian inside (PS3.5 6.2.2). */
    boolean isPassedOn() {
        return stated == Vr.UN;
    }

    boolean isDelimited() {
        return length == Element.UNDEFINED_LENGTH;
    }

    boolean isPixelData() {
        return tag == Tag.PIXEL_DATA.number();
    }

    long end() {
        return valueAt + Integer.toUnsignedLong(length);
    }

    boolean fits(Cursor in) {
        return end() <= in.bytes().limit();
    }

    /** What a stretch of zeros reads as, and so does a long head from its VR on. */
    private boolean isFalseGroupLength() {
        return (tag & 0xFFFF) == 0 && length != 4;
    }

    boolean opensItems(Cursor in) {
        int first = in.tagAt(valueAt);
        return isDelimited() ? Element.isItemOrDelimiter(first) : first == Element.ITEM && fits(in);
    }

    private boolean isBeyondDoubt(Cursor in, boolean expectedExplicit) {
        return expectedExplicit ? statesItsOwnVr() && fits(in) : vrAt(in, in.position()) == null;
    }

    private boolean statesItsOwnVr() {
        return stated != Vr.UN && (stated == Tag.vrOf(tag) || (isPixelData() && stated == Vr.OB));
    }

    private int support(Cursor in, int end) {
        if (opensItems(in)) {
            return SURE;
        }
        int followers = fits(in) ? runAt(in, end(), tag, end) : 0;
        return statesItsOwnVr() && (fits(in) || isPixelData()) ? Math.max(followers, SURE - 1) : followers;
    }

    /** Another reading than the regular one needs more support, and at least two elements that follow. */
    private static ElementHead likeliest(Cursor in, ElementHead regular, int end) {
        ElementHead best = regular;
        int toBeat = Math.max(regular.support(in, end), 1);
        for (ElementHead other : toBeat == SURE ? List.<ElementHead>of() : readings(in, in.position())) {
            int support = other.support(in, end);
            if (support > toBeat) {
                best = other;
                toBeat = support;
            }
        }
        return best;
    }

    private static List<ElementHead> readings(Cursor in, int at) {
        Vr vr = vrAt(in, at);
        var readings = new ArrayList<>(List.of(apparent(in, at), implicit(in, at)));
        boolean reserved = in.bytes().getShort(at + 6) == 0;
        if (reserved) {
            readings.add(withLongLength(in, at, vr));
        }
        if (!reserved || vr == null || vr == Vr.UN) {
            readings.add(withShortLength(in, at, vr));
        }
        return readings;
    }

    private static ElementHead implicit(Cursor in, int at) {
        return new ElementHead(in.tagAt(at), false, null, in.bytes().getInt(at + 4), at + BYTES);
    }

    private static ElementHead withShortLength(Cursor in, int at, @Nullable Vr vr) {
        return new ElementHead(
                in.tagAt(at), true, vr, Short.toUnsignedInt(in.bytes().getShort(at + 6)), at + BYTES);
    }

    private static ElementHead withLongLength(Cursor in, int at, @Nullable Vr vr) {
        ByteBuffer bytes = in.bytes();
        // A head that is itself cut short fits nowhere, whatever its length.
        int length = bytes.limit() - at < LONG_BYTES ? 0 : bytes.getInt(at + BYTES);
        return new ElementHead(in.tagAt(at), true, vr, length, at + LONG_BYTES);
    }

    private static @Nullable Vr vrAt(Cursor in, int at) {
        return Vr.of(in.bytes().get(at + 4), in.bytes().get(at + 5)).orElse(null);
    }
}
