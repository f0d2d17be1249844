package org.sonotriage.dicom.pixel.codec;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Limits;

/**
 * Finds each frame among the fragments of compressed pixel data (PS3.5 A.4). The offset table and Number of Frames may
 * be wrong, so it goes by the markers, which cannot occur inside coded data. A damaged frame keeps its place.
 */
final class Encapsulation {
    private static final short JPEG_START = (short) 0xD8FF;
    private static final short JPEG_2000_START = (short) 0x4FFF;
    private static final int JP2_SIGNATURE = 0x2020_506A;
    private static final short END = (short) 0xD9FF;
    private static final int PADDING = 16;

    private final List<List<ByteBuffer>> frames = new ArrayList<>();

    Encapsulation(List<ByteBuffer> items, int stated) throws DicomException {
        List<ByteBuffer> fragments = withoutOffsetTable(items);
        if (fragments.size() == 1 && startsStream(fragments.getFirst())) {
            fragments = streamsIn(fragments.getFirst());
        }
        if (stated == 1 && fragments.stream().skip(1).noneMatch(Encapsulation::startsFrame)) {
            frames.add(fragments);
            return;
        }
        for (ByteBuffer fragment : fragments) {
            if (frames.isEmpty() || startsFrame(fragment) || !continuesFrame(fragment, fragments.size() == stated)) {
                frames.add(new ArrayList<>());
            }
            frames.getLast().add(fragment);
        }
        // What is neither stated nor begins as a frame is padding.
        while (frames.size() > stated && !startsFrame(frames.getLast().getFirst())) {
            frames.removeLast();
        }
    }

    static List<ByteBuffer> withoutOffsetTable(List<ByteBuffer> items) throws DicomException {
        if (items.size() < 2) {
            throw new DicomException("the transfer syntax says compressed, but the pixel data holds no fragment");
        }
        return items.subList(1, items.size());
    }

    int count() {
        return frames.size();
    }

    byte[] frame(int index) throws DicomException {
        if (index >= count()) {
            throw Decoder.endsAfter(count());
        }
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

    /** Some writers put a whole clip into one fragment, as is right only of video. */
    private static List<ByteBuffer> streamsIn(ByteBuffer fragment) {
        List<ByteBuffer> streams = new ArrayList<>();
        int start = 0;
        for (int at = 0; at + 2 < fragment.limit() && streams.size() < Limits.FRAMES; at++) {
            if (startsCodestream(fragment, at) && endsStream(part(fragment, start, at))) {
                streams.add(part(fragment, start, at));
                start = at;
            }
        }
        streams.add(part(fragment, start, fragment.limit()));
        return streams;
    }

    private static ByteBuffer part(ByteBuffer bytes, int from, int to) {
        return bytes.slice(from, to - from).order(bytes.order());
    }

    /** Whether a fragment without a start is more of the last frame, and not a damaged frame of its own. */
    private boolean continuesFrame(ByteBuffer fragment, boolean asManyAsStated) {
        List<ByteBuffer> frame = frames.getLast();
        if (!asManyAsStated && fragment.remaining() < PADDING) {
            return true;
        }
        return !endsStream(frame.getLast())
                && (startsStream(frame.getFirst()) || (!asManyAsStated && !startsRle(frame.getFirst())));
    }

    private static boolean startsFrame(ByteBuffer fragment) {
        return startsStream(fragment) || startsRle(fragment);
    }

    private static boolean startsStream(ByteBuffer fragment) {
        return startsCodestream(fragment, 0) || (fragment.remaining() > 8 && fragment.getInt(4) == JP2_SIGNATURE);
    }

    private static boolean startsCodestream(ByteBuffer fragment, int at) {
        return fragment.limit() > at + 2
                && fragment.get(at + 2) == (byte) 0xFF
                && (fragment.getShort(at) == JPEG_START || fragment.getShort(at) == JPEG_2000_START);
    }

    private static boolean startsRle(ByteBuffer fragment) {
        return fragment.remaining() > RleDecoder.HEADER
                && fragment.getInt(0) >>> 4 == 0
                && fragment.getInt(4) == RleDecoder.HEADER;
    }

    private static boolean endsStream(ByteBuffer fragment) {
        int end = fragment.limit();
        while (end > 0 && (fragment.get(end - 1) == 0 || fragment.get(end - 1) == (byte) 0xFF)) {
            end--;
        }
        return end >= 2 && fragment.getShort(end - 2) == END;
    }
}
