package org.sonotriage.dicom.data.parsing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.data.Vr;

/**
 * Parses a data set (PS3.5 7). Values are views of the input, so a stated length never causes an allocation.
 *
 * <p>Sloppy framing is mended. A mistake in that would move attributes between an item and its parent, so once
 * anything is mended they must be in order.
 */
public final class DataSetReader {
    /** How a reader of the wrong byte order sees group 8, with which every image starts. */
    private static final int SWAPPED_FIRST_GROUP = 0x0800;

    /** Two values for one of these are never taken on trust. */
    private static final Set<Integer> IDENTITY =
            Set.of(Tag.PATIENT_NAME.number(), Tag.PATIENT_ID.number(), Tag.STUDY_INSTANCE_UID.number());

    private final Cursor in;
    private final Boundaries boundaries;
    private final PixelDataReader pixels;
    private final Set<Integer> neverClosed;

    /** Where the items start that are being read, unless their sequence's length bounds them. */
    private final Set<Integer> open = new HashSet<>();

    private boolean oddLength;

    /** What tells where an item ends. */
    private enum Bound {
        LENGTH,
        DELIMITER,
        TAGS
    }

    private DataSetReader(Cursor in, TransferSyntax syntax, Set<Integer> neverClosed) {
        this.in = in;
        this.boundaries = new Boundaries(in);
        this.pixels = new PixelDataReader(in, syntax);
        this.neverClosed = neverClosed;
    }

    public static DataSet read(ByteBuffer input, TransferSyntax syntax) throws DamagedDataException {
        return readFile(input, syntax).dataSet();
    }

    /** In at most two passes: only at the end does it show that an item was never closed. */
    static DicomFile readFile(ByteBuffer input, TransferSyntax syntax) throws DamagedDataException {
        var first = new DataSetReader(cursorFor(input, syntax), syntax, Set.of());
        var readable = new DataSet();
        try {
            return first.readAll(readable, syntax);
        } catch (DicomException damage) {
            Optional<DicomFile> image =
                    first.open.isEmpty() ? Optional.empty() : readClosing(first.open, input, syntax);
            if (image.isPresent()) {
                return image.get();
            }
            // What was read after a mend may be an item's.
            boolean known =
                    first.in.framing() == Framing.SOUND && Uids.isWellFormed(readable.text(Tag.STUDY_INSTANCE_UID));
            throw new DamagedDataException(
                    damage, known ? readable : Salvage.complete(readable, cursorFor(input, syntax)));
        }
    }

    /** Reads group 2, and leaves the cursor just past it: its group length is too often wrong to rely on. */
    static DataSet readFileMeta(Cursor in) throws DicomException {
        var meta = new DataSet();
        var reader = new DataSetReader(in, TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN, Set.of());
        while (in.nextTag() >>> 16 == 2) {
            ElementHead head = ElementHead.take(in, true, Scope.UNKNOWN_END);
            meta.put(head.tag(), reader.readValue(head, Scope.UNKNOWN_END));
        }
        return meta;
    }

    /** Only an image counts: a data set that is cut short within an item would otherwise pass as whole. */
    private static Optional<DicomFile> readClosing(Set<Integer> items, ByteBuffer input, TransferSyntax syntax) {
        try {
            var reader = new DataSetReader(cursorFor(input, syntax), syntax, items);
            return Optional.of(reader.readAll(new DataSet(), syntax))
                    .filter(file -> file.dataSet().has(Tag.PIXEL_DATA));
        } catch (DicomException e) {
            return Optional.empty();
        }
    }

    private static Cursor cursorFor(ByteBuffer input, TransferSyntax syntax) {
        var in = new Cursor(input, syntax.byteOrder());
        if (in.nextTag() >>> 16 == SWAPPED_FIRST_GROUP) {
            in.bytes()
                    .order(syntax.byteOrder() == ByteOrder.BIG_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
            in.note(Framing.MENDED);
        }
        return in;
    }

    private DicomFile readAll(DataSet into, TransferSyntax syntax) throws DicomException {
        boolean explicit = syntax.explicitVr();
        while (in.bytes().hasRemaining() && !into.has(Tag.PIXEL_DATA)) {
            explicit = readAtTopLevel(into, explicit);
        }
        if (in.framing() != Framing.CUT_SHORT) {
            readAfterPixelData(into, explicit);
        }
        if (oddLength) {
            in.note(Framing.MENDED);
        }
        return new DicomFile(pixels.syntax(), into, in.framing());
    }

    /** Some scanners leave stray bytes here, so nothing that follows may fail the image or change its header. */
    private void readAfterPixelData(DataSet into, boolean explicit) {
        try {
            while (in.bytes().hasRemaining()) {
                if (!Tag.follows(in.nextTag(), into.elements().lastKey()) && !Element.isDelimiter(in.nextTag())) {
                    in.note(isPadding(in.bytes()) ? Framing.MENDED : Framing.STRAY_BYTES);
                    return;
                }
                readAtTopLevel(into, explicit);
            }
        } catch (DicomException e) {
            in.note(Framing.STRAY_BYTES);
        }
    }

    private boolean readAtTopLevel(DataSet into, boolean explicit) throws DicomException {
        if (Element.isDelimiter(in.nextTag())) {
            skipSurplusDelimiter();
            return explicit;
        }
        if (in.nextTag() == Element.ITEM) {
            throw new DicomException("the data is damaged: an item stands outside any sequence");
        }
        return readElement(into, Scope.topLevel(explicit), explicit);
    }

    /** Returns whether the element stated its VR, since the next is likely to do the same. */
    private boolean readElement(DataSet into, Scope scope, boolean explicit) throws DicomException {
        ElementHead head = ElementHead.take(in, explicit, scope.end());
        Element element;
        if (head.isPixelData() && scope.depth() == 0) {
            element = pixels.read(head, into);
        } else if (head.isDelimited() && (head.isPixelData() || head.vr() == Vr.OB || head.vr() == Vr.OW)) {
            element = pixels.readOtherFragments(scope.end());
        } else if (head.isDelimited() || head.vr() == Vr.SQ || isMismeasuredSequence(head, scope)) {
            element = readSequence(head, into, scope);
        } else {
            element = readValue(head, scope.end());
        }
        requireInPlace(head.tag(), element, into);
        into.put(head.tag(), element);
        return head.explicit();
    }

    private Element readValue(ElementHead head, int end) throws DicomException {
        if (head.fits(in) && head.end() > end) {
            throw new DicomException("the data is damaged: " + Tag.format(head.tag()) + " runs past its item");
        }
        int length = head.length() % 2 == 0 ? head.length() : meantByOddLength(head, end);
        return new Element.Value(head.vr(), in.takeWords(length, head.tag(), head.isPassedOn() ? Vr.UN : head.vr()));
    }

    /** Some writers pad a value and do not count the padding, and old GE software wrote 13 for 10. */
    private int meantByOddLength(ElementHead head, int end) {
        oddLength = true;
        int asStated = ElementHead.runAt(in, head.end(), head.tag(), end);
        boolean padded = head.end() < in.bytes().limit() && (in.bytes().get((int) head.end()) & ~' ') == 0;
        int other = padded ? head.length() + 1 : head.length();
        for (int length : head.length() == 13 ? List.of(other, 10) : List.of(other)) {
            if (length >= 0
                    && ElementHead.runAt(in, (long) head.valueAt() + length, head.tag(), end) > Math.max(asStated, 1)) {
                return length;
            }
        }
        return head.length();
    }

    private Element readSequence(ElementHead head, DataSet parent, Scope outer) throws DicomException {
        if (outer.depth() == Limits.NESTING) {
            throw new DicomException("sequences are nested deeper than the limit of " + Limits.NESTING);
        }
        boolean measured = !head.isDelimited() && boundaries.sequenceCanEnd(head, outer);
        Scope scope = measured ? outer.inside(head).endingAt(head.end()) : outer.inside(head);
        ByteOrder order = in.bytes().order();
        in.bytes().order(head.isPassedOn() ? ByteOrder.LITTLE_ENDIAN : order);
        List<DataSet> items = new ArrayList<>();
        while (in.position() < scope.end()
                && Element.isItemOrDelimiter(in.nextTag())
                && !boundaries.delimiterClosesSequence(scope)) {
            if (in.nextTag() == Element.ITEM) {
                items.add(readItem(parent, scope, measured));
            } else {
                skipSurplusDelimiter();
            }
        }
        boolean closed = in.nextTag() == Element.SEQUENCE_END && in.position() < outer.end();
        if (closed) {
            in.takeItemHead();
        } else if (!measured) {
            requireMore(scope);
        }
        if (head.isDelimited() ? !closed : closed || in.position() != head.end()) {
            in.note(Framing.MENDED);
        }
        in.bytes().order(order);
        return new Element.Sequence(List.copyOf(items));
    }

    /** Without a VR, a private sequence is carried as bytes, unless its length will not do for that. */
    private boolean isMismeasuredSequence(ElementHead head, Scope outer) {
        return head.vr() == Vr.UN
                && head.length() != 0
                && in.nextTag() == Element.ITEM
                && !boundaries.sequenceCanEnd(head, outer);
    }

    private DataSet readItem(DataSet parent, Scope sequence, boolean measured) throws DicomException {
        int length = in.takeItemHead();
        int start = in.position();
        long end = start + Integer.toUnsignedLong(length);
        boolean borneOut = length != Element.UNDEFINED_LENGTH && boundaries.itemCanEnd(end, sequence, measured);
        if (length != Element.UNDEFINED_LENGTH && !borneOut) {
            in.note(Framing.MENDED);
        }
        Bound bound = neverClosed.contains(start) ? Bound.TAGS : borneOut ? Bound.LENGTH : Bound.DELIMITER;
        if (!measured) {
            open.add(start);
        }
        var item = parent.newItem();
        readElementsOfItem(item, bound == Bound.LENGTH ? sequence.endingAt(end) : sequence, bound);
        open.remove(start);
        boolean closed = in.nextTag() == Element.ITEM_END && (bound != Bound.LENGTH || in.position() < end);
        if (closed) {
            in.takeItemHead();
        }
        if (length == Element.UNDEFINED_LENGTH ? !closed : closed || in.position() != end) {
            in.note(Framing.MENDED);
        }
        return item;
    }

    private void readElementsOfItem(DataSet item, Scope scope, Bound bound) throws DicomException {
        boolean explicit = scope.explicit();
        while (in.position() < scope.end()) {
            requireMore(scope);
            int tag = in.nextTag();
            int previous = item.elements().isEmpty() ? 0 : item.elements().lastKey();
            if (Element.isDelimiter(tag) && isSurplus(scope, bound, previous)) {
                skipSurplusDelimiter();
            } else if (Element.isItemOrDelimiter(tag)
                    || (bound == Bound.TAGS && boundaries.nextBelongsOutside(scope, previous))) {
                return;
            } else {
                explicit = readElement(item, scope, explicit);
            }
        }
    }

    private boolean isSurplus(Scope scope, Bound bound, int previous) {
        return bound == Bound.LENGTH
                ? in.position() + ElementHead.BYTES < scope.end()
                : boundaries.itemGoesOnAfterDelimiter(scope, previous);
    }

    private void skipSurplusDelimiter() throws DicomException {
        in.takeItemHead();
        in.note(Framing.MENDED);
    }

    private void requireMore(Scope scope) throws DicomException {
        if (!in.bytes().hasRemaining() && in.position() != scope.end()) {
            throw new DicomException("the data is truncated: it ends within " + Tag.format(scope.sequenceTag()));
        }
    }

    /** Only of attributes that the product reads: private ones are often out of order, and decide nothing. */
    private void requireInPlace(int tag, Element element, DataSet into) throws DicomException {
        if (Tag.follows(tag, into.highestKnownTag()) || !Tag.isKnown(tag)) {
            return;
        }
        Element earlier = into.elements().get(tag);
        boolean doubtful = in.framing() != Framing.SOUND || (earlier != null && IDENTITY.contains(tag));
        if (doubtful && !element.equals(earlier)) {
            in.note(Framing.MENDED);
            throw new DicomException("the data is damaged: " + Tag.format(tag) + " is out of place");
        }
    }

    private static boolean isPadding(ByteBuffer rest) {
        while (rest.hasRemaining()) {
            if (rest.get() != 0) {
                return false;
            }
        }
        return true;
    }
}
