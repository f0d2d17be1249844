package org.sonotriage.dicom.data.parsing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;

/** A place in the bytes of one object, with what reading them has cost and found so far. */
final class Cursor {
    /** What {@link #tagAt} gives past the end. No element has it. */
    static final int NO_TAG = -1;

    private final ByteBuffer in;
    private Framing framing = Framing.SOUND;
    private int elementCount;
    private long swappedBytes;

    Cursor(ByteBuffer input, ByteOrder order) {
        in = input.slice().order(order);
    }

    /** The bytes themselves: moving their position moves the cursor. */
    ByteBuffer bytes() {
        return in;
    }

    int position() {
        return in.position();
    }

    int nextTag() {
        return tagAt(in.position());
    }

    int tagAt(long at) {
        return at + 4 > in.limit()
                ? NO_TAG
                : in.getShort((int) at) << 16 | Short.toUnsignedInt(in.getShort((int) at + 2));
    }

    Framing framing() {
        return framing;
    }

    void note(Framing found) {
        framing = framing.orWorse(found);
    }

    /** Steps over the head of an item or a delimiter, and gives the length that it states. */
    int takeItemHead() throws DicomException {
        count();
        return take(ElementHead.BYTES, nextTag()).getInt(4);
    }

    void count() throws DicomException {
        if (++elementCount > Limits.ELEMENTS) {
            throw new DicomException("the data set has more than the limit of " + Limits.ELEMENTS + " elements");
        }
    }

    ByteBuffer take(int length, int tag) throws DicomException {
        if (length < 0 || length > in.remaining()) {
            throw truncated(length, tag);
        }
        ByteBuffer taken = in.slice(in.position(), length).order(in.order());
        in.position(in.position() + length);
        return taken;
    }

    /** As {@link #take}, in little endian. */
    ByteBuffer takeWords(int length, int tag, Vr vr) throws DicomException {
        ByteBuffer value = take(length, tag);
        if (in.order() == ByteOrder.LITTLE_ENDIAN || vr.wordSize() == 1) {
            return value;
        }
        swappedBytes += length;
        if (swappedBytes > Limits.INFLATED_BYTES) {
            throw new DicomException(
                    "the big endian words take more than the limit of " + (Limits.INFLATED_BYTES >> 20) + " MiB");
        }
        var swapped = new byte[length];
        int inWholeWords = length - length % vr.wordSize();
        for (int i = 0; i < length; i++) {
            swapped[i] = value.get(i < inWholeWords ? i ^ (vr.wordSize() - 1) : i);
        }
        return ByteBuffer.wrap(swapped);
    }

    DicomException truncated(int length, int tag) {
        String name = tag == Tag.PIXEL_DATA.number() ? "the pixel data" : Tag.format(tag);
        return new DicomException("the data is truncated: " + name + " needs " + Integer.toUnsignedString(length)
                + " bytes and " + in.remaining() + " are left");
    }
}
