package org.sonotriage.dicom.data;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Encodes a data set in little endian (PS3.5 7). */
public final class DataSetWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final TransferSyntax syntax;

    private DataSetWriter(TransferSyntax syntax) {
        this.syntax = syntax;
    }

    public static byte[] write(DataSet dataSet, TransferSyntax syntax) {
        if (syntax.byteOrder() != ByteOrder.LITTLE_ENDIAN
                || syntax == TransferSyntax.DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN) {
            throw new IllegalArgumentException(syntax + " is only read");
        }
        var writer = new DataSetWriter(syntax);
        dataSet.elements().forEach(writer::writeElement);
        return writer.out.toByteArray();
    }

    /** For the two groups that must state their own length: commands and file meta information. */
    public static byte[] writeGroup(Tag groupLength, DataSet group, TransferSyntax syntax) {
        byte[] rest = write(group, syntax);
        byte[] length = write(new DataSet().put(groupLength, rest.length), syntax);
        return ByteBuffer.allocate(length.length + rest.length)
                .put(length)
                .put(rest)
                .array();
    }

    private void writeElement(int tag, Element element) {
        if ((tag & 0xFFFF) == 0 && tag >>> 16 > 2) {
            // A group length is true only of the encoding that it came in, and is retired (PS3.5 7.2).
            return;
        }
        if (element instanceof Element.Value value) {
            // A copied value may have come with an odd length.
            int length = value.bytes().remaining();
            writeHead(tag, value.vr(), length + length % 2);
            writeBytes(value.bytes());
            if (length % 2 == 1) {
                out.write(value.vr().padding());
            }
        } else if (element instanceof Element.Sequence sequence) {
            var items = new DataSetWriter(syntax);
            sequence.items().forEach(item -> items.writeItem(ByteBuffer.wrap(write(item, syntax))));
            // Without a VR, only an undefined length shows a sequence to a peer that does not know the tag.
            boolean delimited = !syntax.explicitVr() && Tag.vrOf(tag) != Vr.SQ;
            writeHead(tag, Vr.SQ, delimited ? Element.UNDEFINED_LENGTH : items.out.size());
            out.writeBytes(items.out.toByteArray());
            if (delimited) {
                writeSequenceEnd();
            }
        } else if (element instanceof Element.Fragments pixels) {
            writeHead(tag, Vr.OB, Element.UNDEFINED_LENGTH);
            pixels.fragments().forEach(this::writeItem);
            writeSequenceEnd();
        }
    }

    private void writeSequenceEnd() {
        out.writeBytes(Heads.withoutVr(Element.SEQUENCE_END, 0));
    }

    private void writeHead(int tag, Vr vr, int length) {
        out.writeBytes(Heads.ofElement(tag, vr, length, syntax));
    }

    private void writeItem(ByteBuffer content) {
        out.writeBytes(Heads.withoutVr(Element.ITEM, content.remaining()));
        writeBytes(content);
    }

    private void writeBytes(ByteBuffer content) {
        var bytes = new byte[content.remaining()];
        content.get(content.position(), bytes);
        out.writeBytes(bytes);
    }
}
