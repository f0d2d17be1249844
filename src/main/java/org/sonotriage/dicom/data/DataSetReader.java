package org.sonotriage.dicom.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Parses a data set (PS3.5 7). Values are views of the input, so a stated length never causes an allocation. */
public final class DataSetReader {
    private int elementCount;
    private long swappedBytes;

    private DataSetReader() {}

    public static DataSet read(ByteBuffer input, TransferSyntax syntax) throws DamagedDataException {
        return readFile(input, syntax).dataSet();
    }

    static DicomFile readFile(ByteBuffer input, TransferSyntax syntax) throws DamagedDataException {
        var dataSet = new DataSet();
        try {
            var reader = new DataSetReader();
            ByteBuffer in = input.slice().order(syntax.byteOrder());
            reader.readElements(in, syntax.explicitVr(), dataSet, 0);
            return new DicomFile(syntax, dataSet, reader.readTail(in, syntax.explicitVr(), dataSet));
        } catch (DicomException e) {
            throw new DamagedDataException(e, dataSet);
        }
    }

    /** Reads group 2, and leaves the input just past it: its group length is too often wrong to rely on. */
    static DataSet readFileMeta(ByteBuffer input) throws DicomException {
        var meta = new DataSet();
        var reader = new DataSetReader();
        input.order(ByteOrder.LITTLE_ENDIAN);
        while (input.remaining() >= 2 && input.getShort(input.position()) == 2) {
            int tag = reader.readTag(input);
            meta.put(tag, reader.readElement(input, tag, true, meta, 0));
        }
        return meta;
    }

    private Framing readTail(ByteBuffer in, boolean explicit, DataSet into) {
        try {
            while (in.hasRemaining()) {
                int tag = readTag(in);
                if (Integer.compareUnsigned(tag, into.elements().lastKey()) <= 0 || tag >>> 16 == 0xFFFE) {
                    return Framing.STRAY_BYTES;
                }
                into.put(tag, readElement(in, tag, explicit, into, 0));
            }
            return Framing.SOUND;
        } catch (DicomException e) {
            return Framing.STRAY_BYTES;
        }
    }

    private void readElements(ByteBuffer in, boolean explicit, DataSet into, int depth) throws DicomException {
        while (in.hasRemaining()) {
            int tag = readTag(in);
            if (tag == Element.ITEM_END && depth > 0) {
                take(in, 4, tag);
                return;
            }
            into.put(tag, readElement(in, tag, explicit, into, depth));
            if (depth == 0 && tag == Tag.PIXEL_DATA.number()) {
                return;
            }
        }
    }

    private Element readElement(ByteBuffer in, int tag, boolean explicit, DataSet parent, int depth)
            throws DicomException {
        ByteBuffer head = take(in, 4, tag);
        Vr stated = explicit ? statedVr(head, tag) : Vr.UN;
        int length = !explicit
                ? head.getInt()
                : stated.hasLongLength() ? take(in, 4, tag).getInt() : Short.toUnsignedInt(head.getShort(2));
        Vr vr = stated == Vr.UN ? Tag.vrOf(tag) : stated;
        if (length == Element.UNDEFINED_LENGTH && tag == Tag.PIXEL_DATA.number()) {
            return readFragments(in);
        }
        if (vr != Vr.SQ && length != Element.UNDEFINED_LENGTH) {
            ByteBuffer value = take(in, length, tag);
            return new Element.Value(
                    vr, in.order() == ByteOrder.BIG_ENDIAN ? swapped(value, stated.wordSize()) : value);
        }
        ByteBuffer items = length == Element.UNDEFINED_LENGTH ? in : take(in, length, tag);
        ByteOrder order = in.order();
        // What a sender passed on as UN is implicit little endian inside (PS3.5 6.2.2).
        items.order(stated == Vr.UN ? ByteOrder.LITTLE_ENDIAN : order);
        Element sequence = readItems(items, stated != Vr.UN, length == Element.UNDEFINED_LENGTH, parent, depth + 1);
        in.order(order);
        return sequence;
    }

    private Element readItems(ByteBuffer in, boolean explicit, boolean delimited, DataSet parent, int depth)
            throws DicomException {
        if (depth > Limits.NESTING) {
            throw new DicomException("sequences are nested deeper than the limit of " + Limits.NESTING);
        }
        List<DataSet> items = new ArrayList<>();
        while (delimited || in.hasRemaining()) {
            int tag = readTag(in);
            int length = take(in, 4, tag).getInt();
            if (tag == Element.SEQUENCE_END) {
                break;
            }
            requireItem(tag);
            var item = new DataSet(parent.characterSet());
            readElements(length == Element.UNDEFINED_LENGTH ? in : take(in, length, tag), explicit, item, depth);
            items.add(item);
        }
        return new Element.Sequence(List.copyOf(items));
    }

    private Element readFragments(ByteBuffer in) throws DicomException {
        List<ByteBuffer> fragments = new ArrayList<>();
        for (int tag = readTag(in); tag != Element.SEQUENCE_END; tag = readTag(in)) {
            requireItem(tag);
            fragments.add(take(in, take(in, 4, tag).getInt(), Tag.PIXEL_DATA.number()));
        }
        take(in, 4, Element.SEQUENCE_END);
        return new Element.Fragments(List.copyOf(fragments));
    }

    private int readTag(ByteBuffer in) throws DicomException {
        if (++elementCount > Limits.ELEMENTS) {
            throw new DicomException("the data set has more than the limit of " + Limits.ELEMENTS + " elements");
        }
        if (in.remaining() < 4) {
            throw new DicomException("the data is truncated: it ends where another element should start");
        }
        return in.getShort() << 16 | Short.toUnsignedInt(in.getShort());
    }

    private static Vr statedVr(ByteBuffer head, int tag) throws DicomException {
        return Vr.of(head.get(0), head.get(1))
                .orElseThrow(() -> new DicomException("the data is damaged: " + Tag.format(tag) + " has no valid VR"));
    }

    private static void requireItem(int tag) throws DicomException {
        if (tag != Element.ITEM) {
            throw new DicomException("the data is damaged: " + Tag.format(tag) + " stands where an item should");
        }
    }

    private static ByteBuffer take(ByteBuffer in, int length, int tag) throws DicomException {
        if (length < 0 || length > in.remaining()) {
            String name = tag == Tag.PIXEL_DATA.number() ? "the pixel data" : Tag.format(tag);
            throw new DicomException("the data is truncated: " + name + " needs " + Integer.toUnsignedString(length)
                    + " bytes and " + in.remaining() + " are left");
        }
        ByteBuffer taken = in.slice(in.position(), length).order(in.order());
        in.position(in.position() + length);
        return taken;
    }

    private ByteBuffer swapped(ByteBuffer value, int wordSize) throws DicomException {
        if (wordSize == 1) {
            return value;
        }
        swappedBytes += value.remaining();
        if (swappedBytes > Limits.INFLATED_BYTES) {
            throw new DicomException(
                    "the big endian words take more than the limit of " + (Limits.INFLATED_BYTES >> 20) + " MiB");
        }
        var swapped = new byte[value.remaining() / wordSize * wordSize];
        for (int i = 0; i < swapped.length; i++) {
            swapped[i] = value.get(i ^ (wordSize - 1));
        }
        return ByteBuffer.wrap(swapped);
    }
}
