package org.sonotriage.dicom.data.parsing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Vr;

/** Writes a data set with one kind of fault in one attribute's framing. */
record Sloppy(
        boolean explicit, boolean delimitedSequences, boolean delimitedItems, int faultyTag, Fault fault, int by) {
    enum Fault {
        NONE,
        OTHER_FORM,
        OTHER_FORM_INSIDE,
        NO_ITEM_END,
        NO_SEQUENCE_END,
        NEITHER_END,
        SURPLUS_ITEM_END,
        SURPLUS_SEQUENCE_END,
        ITEM_LENGTH,
        SEQUENCE_LENGTH,
        BOTH_LENGTHS
    }

    byte[] write(DataSet dataSet) {
        return write(dataSet, explicit);
    }

    private byte[] write(DataSet dataSet, boolean form) {
        var out = new ByteArrayOutputStream();
        for (Map.Entry<Integer, Element> entry : dataSet.elements().entrySet()) {
            int tag = entry.getKey();
            Fault here = tag == faultyTag ? fault : Fault.NONE;
            boolean own = form ^ (here == Fault.OTHER_FORM);
            if (entry.getValue() instanceof Element.Sequence sequence) {
                byte[] items = items(sequence, own ^ (here == Fault.OTHER_FORM_INSIDE), here);
                int off = here == Fault.SEQUENCE_LENGTH || here == Fault.BOTH_LENGTHS ? by : 0;
                out.writeBytes(head(tag, Vr.SQ, delimitedSequences ? -1 : items.length + off, own));
                out.writeBytes(items);
                boolean closed = delimitedSequences && here != Fault.NO_SEQUENCE_END && here != Fault.NEITHER_END;
                delimit(out, Element.SEQUENCE_END, closed, here == Fault.SURPLUS_SEQUENCE_END);
            } else if (entry.getValue() instanceof Element.Value value) {
                var bytes = new byte[value.bytes().remaining()];
                value.bytes().get(bytes);
                out.writeBytes(head(tag, value.vr(), bytes.length, own));
                out.writeBytes(bytes);
            }
        }
        return out.toByteArray();
    }

    private byte[] items(Element.Sequence sequence, boolean form, Fault here) {
        var out = new ByteArrayOutputStream();
        for (DataSet item : sequence.items()) {
            byte[] content = write(item, form);
            int off = here == Fault.ITEM_LENGTH || here == Fault.BOTH_LENGTHS ? by : 0;
            out.writeBytes(head(Element.ITEM, Vr.UN, delimitedItems ? -1 : content.length + off, false));
            out.writeBytes(content);
            boolean closed = delimitedItems && here != Fault.NO_ITEM_END && here != Fault.NEITHER_END;
            delimit(out, Element.ITEM_END, closed, here == Fault.SURPLUS_ITEM_END);
        }
        return out.toByteArray();
    }

    private static void delimit(ByteArrayOutputStream out, int delimiter, boolean due, boolean surplus) {
        for (int count = (due ? 1 : 0) + (surplus ? 1 : 0); count > 0; count--) {
            out.writeBytes(head(delimiter, Vr.UN, 0, false));
        }
    }

    static byte[] head(int tag, Vr vr, int length, boolean explicit) {
        var head = ByteBuffer.allocate(explicit && vr.hasLongLength() ? 12 : 8).order(ByteOrder.LITTLE_ENDIAN);
        head.putInt(Integer.rotateLeft(tag, 16));
        if (!explicit) {
            return head.putInt(length).array();
        }
        head.put(vr.name().getBytes(US_ASCII));
        return (vr.hasLongLength() ? head.putInt(8, length) : head.putShort((short) length)).array();
    }
}
