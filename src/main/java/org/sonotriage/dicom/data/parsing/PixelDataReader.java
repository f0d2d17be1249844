package org.sonotriage.dicom.data.parsing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.TransferSyntax.Compression;
import org.sonotriage.dicom.data.Vr;

/** Finds where Pixel Data ends (PS3.5 8.2, A.4). Of a clip that is cut short it keeps the whole frames. */
final class PixelDataReader {
    private static final int TAG = Tag.PIXEL_DATA.number();

    private final Cursor in;
    private TransferSyntax syntax;

    PixelDataReader(Cursor in, TransferSyntax declared) {
        this.in = in;
        this.syntax = declared;
    }

    /** The declared one, unless the pixel data refutes it. */
    TransferSyntax syntax() {
        return syntax;
    }

    Element read(ElementHead head, DataSet image) throws DicomException {
        boolean compressed = syntax.compression() != Compression.NONE;
        if (in.nextTag() == Element.ITEM && (head.isDelimited() || compressed)) {
            if (!head.isDelimited()) {
                in.note(Framing.MENDED);
            }
            return readFrames(frames(image));
        }
        if (head.stated() == null && in.bytes().order() == ByteOrder.BIG_ENDIAN) {
            throw new DicomException("the data is damaged: the big endian pixel data has no VR");
        }
        int length = nativeLength(head, image);
        if (length != head.length() || length % 2 == 1) {
            in.note(Framing.MENDED);
        }
        long all = frameBytes(image) * frames(image);
        if (compressed && all > 0 && length >= all && !startsStream(in.bytes())) {
            refute(TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN);
        }
        return new Element.Value(head.vr(), in.takeWords(length, TAG, head.isPassedOn() ? Vr.UN : head.vr()));
    }

    /** An icon's or a private element's, which nothing decodes. */
    Element readOtherFragments(int end) throws DicomException {
        List<ByteBuffer> fragments = new ArrayList<>();
        while (in.position() < end && in.nextTag() == Element.ITEM) {
            fragments.add(in.take(in.takeItemHead(), Element.ITEM));
        }
        if (in.position() < end && in.nextTag() == Element.SEQUENCE_END) {
            in.takeItemHead();
        } else {
            in.note(Framing.MENDED);
        }
        return new Element.Fragments(List.copyOf(fragments));
    }

    private int nativeLength(ElementHead head, DataSet image) throws DicomException {
        long frame = frameBytes(image);
        long all = frame * frames(image);
        int left = in.bytes().remaining();
        boolean fits = head.fits(in);
        if (fits && (head.length() >= all || ElementHead.runAt(in, head.end(), TAG, -1) == ElementHead.SURE)) {
            return head.length();
        }
        // The length is wrong if just the pixels are left, with at most their padding and a delimiter.
        long spare = left
                - all
                - (in.tagAt(in.bytes().limit() - ElementHead.BYTES) == Element.SEQUENCE_END ? ElementHead.BYTES : 0);
        boolean statedAsDescribed = Integer.toUnsignedLong(head.length()) / 2 == (all + 1) / 2 || head.length() == all;
        if (frame > 0 && spare >= 0 && spare <= all % 2 && (!isHalfChroma(image) || statedAsDescribed)) {
            return (int) (all + spare);
        }
        if (fits) {
            return head.length();
        }
        if (frame == 0 || left < frame || left >= all || !statedAsDescribed) {
            throw in.truncated(head.length(), TAG);
        }
        in.note(Framing.CUT_SHORT);
        return (int) (left - left % frame);
    }

    private Element readFrames(int stated) throws DicomException {
        List<ByteBuffer> items = new ArrayList<>();
        DicomException cut = null;
        boolean closed = false;
        while (cut == null
                && !closed
                && in.bytes().remaining() >= ElementHead.BYTES
                && Element.isItemOrDelimiter(in.nextTag())) {
            int tag = in.nextTag();
            int length = in.takeItemHead();
            if (tag == Element.ITEM) {
                int actual = fragmentLength(length);
                if (actual < 0 || actual > in.bytes().remaining()) {
                    cut = in.truncated(length, TAG);
                } else if (!isSelfEnding() && !endsOnBoundary(actual)) {
                    cut = new DicomException("the data is damaged: a fragment is not as long as it says");
                } else {
                    items.add(in.take(actual, TAG));
                }
            } else if (tag == Element.SEQUENCE_END && in.nextTag() != Element.ITEM) {
                closed = true;
            } else {
                in.note(Framing.MENDED);
            }
        }
        if (!items.isEmpty() && startsStream(items.getFirst())) {
            items.add(0, ByteBuffer.allocate(0));
            in.note(Framing.MENDED);
        }
        if (syntax.compression() == Compression.NONE && items.size() > 1) {
            Codestream.syntaxOf(items.get(1)).ifPresent(this::refute);
        }
        if (closed) {
            return new Element.Fragments(List.copyOf(items));
        }
        List<ByteBuffer> whole = wholeFrames(items);
        long frames = whole.stream().skip(1).filter(this::endsFrame).count();
        boolean video = syntax.compression() == Compression.VIDEO;
        if (cut == null && whole.size() == items.size() && frames >= (video ? 1 : stated)) {
            in.note(Framing.MENDED);
        } else if (!video && frames > 0 && frames < stated) {
            in.note(Framing.CUT_SHORT);
        } else {
            throw cut != null ? cut : new DicomException("the data is truncated: the pixel data ends within a frame");
        }
        return new Element.Fragments(List.copyOf(whole));
    }

    /**
     * A length that leads nowhere gives way to the end of a codestream that is a few bytes from it, as padding or a
     * head was miscounted. Further off, bytes are more likely lost.
     */
    private int fragmentLength(int stated) {
        long end = in.position() + Integer.toUnsignedLong(stated);
        if (isBoundary(end)) {
            return stated;
        }
        for (long at = Math.max(in.position(), end - ElementHead.BYTES); at <= end + ElementHead.BYTES; at++) {
            int length = (int) (at - in.position());
            if (isBoundary(at) && Codestream.endsIn(in.bytes().slice(in.position(), length))) {
                in.note(Framing.MENDED);
                return length;
            }
        }
        return stated;
    }

    private boolean isBoundary(long at) {
        return at == in.bytes().limit() || Element.isItemOrDelimiter(in.tagAt(at));
    }

    /** A fragment that has lost bytes takes in the head that follows it. */
    private boolean endsOnBoundary(int length) {
        int end = in.position() + length;
        return isBoundary(end)
                && (length < ElementHead.BYTES
                        || end < in.bytes().limit()
                        || in.tagAt(end - ElementHead.BYTES) != Element.SEQUENCE_END);
    }

    private List<ByteBuffer> wholeFrames(List<ByteBuffer> items) {
        int count = items.size();
        while (count > 1 && !endsFrame(items.get(count - 1))) {
            count--;
        }
        return items.subList(0, count);
    }

    private boolean endsFrame(ByteBuffer fragment) {
        return !isSelfEnding() || Codestream.endsIn(fragment);
    }

    /** Whether a frame's own bytes show that it is whole. */
    private boolean isSelfEnding() {
        return syntax.compression() != Compression.RLE && syntax.compression() != Compression.VIDEO;
    }

    private void refute(TransferSyntax actual) {
        syntax = actual;
        in.note(Framing.MENDED);
    }

    private static boolean startsStream(ByteBuffer bytes) {
        return Codestream.syntaxOf(bytes).isPresent();
    }

    private static int frames(DataSet image) {
        return Math.clamp(image.integer(Tag.NUMBER_OF_FRAMES, 1), 1, Limits.FRAMES + 1);
    }

    /** Zero if the header does not say, or a frame is no whole number of bytes. */
    private static long frameBytes(DataSet image) {
        double bits = image.number(Tag.ROWS, 0)
                * image.number(Tag.COLUMNS, 0)
                * (isHalfChroma(image) ? 2 : image.number(Tag.SAMPLES_PER_PIXEL, 1))
                * image.number(Tag.BITS_ALLOCATED, 0);
        return bits > 0 && bits % 8 == 0 && bits / 8 <= Limits.OBJECT_BYTES ? (long) bits / 8 : 0;
    }

    private static boolean isHalfChroma(DataSet image) {
        return image.text(Tag.PHOTOMETRIC_INTERPRETATION).endsWith("_422");
    }
}
