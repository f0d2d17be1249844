package org.sonotriage.dicom.data;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts a received data set into a little endian syntax. It copies no value, so an object may be of any size. */
public final class Transcoder {
    private static final long LONGEST_VALUE = 0xFFFF_FFFEL;

    /** The extended offset table, its lengths and the total length: they describe fragments (PS3.3 C.7.6.3). */
    private static final Set<Integer> OF_FRAGMENTS = Set.of(0x7FE0_0001, 0x7FE0_0002, 0x7FE0_0003);

    /**
     * Pixel data without its compression.
     *
     * @param description the attributes that change with it
     */
    public record Pixels(DataSet description, Content samples) {}

    /** Called for an icon too. */
    public interface Decompressor {
        Pixels decompress(DicomFile image) throws DicomException;
    }

    private final TransferSyntax from;
    private final TransferSyntax to;
    private final Decompressor decompressor;
    private final List<Content> parts = new ArrayList<>();

    private Transcoder(TransferSyntax from, TransferSyntax to, Decompressor decompressor) {
        this.from = from;
        this.to = to;
        this.decompressor = decompressor;
    }

    /** The target is an uncompressed syntax, or the file's own. */
    public static Content transcode(DicomFile file, TransferSyntax to, Decompressor decompressor)
            throws DicomException {
        if (!file.framing().isWhole()) {
            throw new DicomException("some of its bytes are damaged, and would be lost");
        }
        var transcoder = new Transcoder(file.syntax(), to, decompressor);
        transcoder.addElements(file.dataSet());
        return Content.joining(transcoder.parts);
    }

    private void addElements(DataSet dataSet) throws DicomException {
        if (dataSet.fragments().isEmpty() || to.compression() != TransferSyntax.Compression.NONE) {
            addAll(dataSet.elements());
            return;
        }
        Pixels pixels = decompressor.decompress(new DicomFile(from, dataSet));
        var plain = new DataSet();
        plain.elements().putAll(dataSet.elements());
        plain.elements().putAll(pixels.description().elements());
        plain.elements().keySet().removeAll(OF_FRAGMENTS);
        int tag = Tag.PIXEL_DATA.number();
        addAll(plain.elements().headMap(tag));
        addValue(tag, plain.integer(Tag.BITS_ALLOCATED, 0) > 8 ? Vr.OW : Vr.OB, pixels.samples());
        addAll(plain.elements().tailMap(tag + 1));
    }

    private void addAll(Map<Integer, Element> elements) throws DicomException {
        for (var entry : elements.entrySet()) {
            int tag = entry.getKey();
            // A group length is true only of the encoding that it came in.
            if ((tag & 0xFFFF) != 0) {
                add(tag, entry.getValue());
            }
        }
    }

    private void add(int tag, Element element) throws DicomException {
        if (element instanceof Element.Value value) {
            addValue(tag, value.vr(), Content.of(value.bytes()));
        } else if (element instanceof Element.Sequence sequence) {
            addHead(tag, Vr.SQ, Element.UNDEFINED_LENGTH);
            for (DataSet item : sequence.items()) {
                addPlainHead(Element.ITEM, Element.UNDEFINED_LENGTH);
                addElements(item);
                addPlainHead(Element.ITEM_END, 0);
            }
            addPlainHead(Element.SEQUENCE_END, 0);
        } else if (element instanceof Element.Fragments pixels) {
            addHead(tag, Vr.OB, Element.UNDEFINED_LENGTH);
            for (ByteBuffer fragment : pixels.fragments()) {
                addPlainHead(Element.ITEM, fragment.remaining());
                parts.add(Content.of(fragment));
            }
            addPlainHead(Element.SEQUENCE_END, 0);
        }
    }

    private void addValue(int tag, Vr vr, Content value) throws DicomException {
        long length = value.length() + value.length() % 2;
        if (length > LONGEST_VALUE) {
            throw new DicomException("its pixel data would be over the 4 GiB that DICOM allows uncompressed");
        }
        addHead(tag, vr, (int) length);
        parts.add(value);
        if (length > value.length()) {
            parts.add(Content.of(new byte[] {vr.padding()}));
        }
    }

    private void addHead(int tag, Vr vr, int length) {
        parts.add(Content.of(Heads.ofElement(tag, vr, length, to)));
    }

    private void addPlainHead(int tag, int length) {
        parts.add(Content.of(Heads.withoutVr(tag, length)));
    }
}
