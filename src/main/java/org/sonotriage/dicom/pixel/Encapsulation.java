package org.sonotriage.dicom.pixel;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Limits;

/** Finds each frame among the fragments of compressed pixel data (PS3.5 A.4). */
final class Encapsulation {
    private static final short JPEG_START = (short) 0xD8FF;
    private static final short JPEG_2000_START = (short) 0x4FFF;

    private final List<List<ByteBuffer>> frames = new ArrayList<>();

    Encapsulation(List<ByteBuffer> items, int frameCount) throws DicomException {
        List<ByteBuffer> fragments = withoutOffsetTable(items);
        // The offset table may be empty or wrong. A start marker cannot occur inside coded data.
        for (ByteBuffer fragment : fragments) {
            if (frames.isEmpty() || fragments.size() == frameCount || (frameCount > 1 && startsFrame(fragment))) {
                frames.add(new ArrayList<>());
            }
            frames.get(frames.size() - 1).add(fragment);
        }
        if (frames.size() < frameCount) {
            throw new DicomException(
                    "the pixel data is truncated: it holds " + frames.size() + " of " + frameCount + " frames");
        }
    }

    static List<ByteBuffer> withoutOffsetTable(List<ByteBuffer> items) throws DicomException {
        if (items.size() < 2) {
            throw new DicomException("the transfer syntax says compressed, but the pixel data holds no fragment");
        }
        return items.subList(1, items.size());
    }

    byte[] frame(int index) throws DicomException {
        long length =
                frames.get(index).stream().mapToLong(ByteBuffer::remaining).sum();
        if (length > Limits.INFLATED_BYTES) {
            throw new DicomException(
                    "a compressed frame is over the limit of " + (Limits.INFLATED_BYTES >> 20) + " MiB");
        }
        var joined = ByteBuffer.allocate((int) length);
        frames.get(index).forEach(fragment -> joined.put(fragment.slice()));
        return joined.array();
    }

    private static boolean startsFrame(ByteBuffer fragment) {
        return fragment.remaining() > 2
                && fragment.get(2) == (byte) 0xFF
                && (fragment.getShort(0) == JPEG_START || fragment.getShort(0) == JPEG_2000_START);
    }
}
