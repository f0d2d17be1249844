package org.sonotriage.dicom.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The value of one attribute, in one of the three forms of PS3.5 7. */
public sealed interface Element {
    int ITEM = 0xFFFE_E000;
    int ITEM_END = 0xFFFE_E00D;
    int SEQUENCE_END = 0xFFFE_E0DD;
    int UNDEFINED_LENGTH = -1;

    static boolean isDelimiter(int tag) {
        return tag == ITEM_END || tag == SEQUENCE_END;
    }

    static boolean isItemOrDelimiter(int tag) {
        return tag == ITEM || isDelimiter(tag);
    }

    /** Little endian, whatever the transfer syntax was. */
    record Value(Vr vr, ByteBuffer bytes) implements Element {
        @Override
        public ByteBuffer bytes() {
            return bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    record Sequence(List<DataSet> items) implements Element {}

    /** Encapsulated pixel data. The first fragment is the offset table. */
    record Fragments(List<ByteBuffer> fragments) implements Element {}
}
