package org.sonotriage.dicom.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Encodes what stands before a value, in little endian (PS3.5 7.1). */
final class Heads {
    private Heads() {}

    /** A value that is too long for its VR goes as UN (PS3.5 6.2.2). */
    static byte[] ofElement(int tag, Vr vr, int length, TransferSyntax syntax) {
        if (!syntax.explicitVr()) {
            return withoutVr(tag, length);
        }
        if (!vr.hasLongLength() && Integer.toUnsignedLong(length) <= 0xFFFF) {
            return start(8, tag)
                    .put(vr.name().getBytes(US_ASCII))
                    .putShort((short) length)
                    .array();
        }
        return start(12, tag)
                .put((vr.hasLongLength() ? vr : Vr.UN).name().getBytes(US_ASCII))
                .putInt(8, length)
                .array();
    }

    /** Items and delimiters have none in any syntax. */
    static byte[] withoutVr(int tag, int length) {
        return start(8, tag).putInt(length).array();
    }

    private static ByteBuffer start(int bytes, int tag) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(Integer.rotateLeft(tag, 16));
    }
}
