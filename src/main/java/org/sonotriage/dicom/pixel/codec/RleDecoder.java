package org.sonotriage.dicom.pixel.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Samples;

/** RLE Lossless (PS3.5 G): a PackBits segment for each byte of each sample, the most significant first. */
record RleDecoder(ImagePixel pixel, Encapsulation frames) implements Decoder {
    static final int HEADER = 64;
    private static final int NO_OPERATION = -128;

    @Override
    public Samples decode(int frame) throws DicomException {
        ByteBuffer stream = ByteBuffer.wrap(frames.frame(frame)).order(ByteOrder.LITTLE_ENDIAN);
        int size = pixel.bytesPerSample();
        int segments = stream.limit() < HEADER ? 0 : stream.getInt(0);
        if (segments != size && segments != 3 * size) {
            throw new DicomException("the RLE frame is damaged: it has the segments of neither grey nor colour");
        }
        var samples = new byte[pixel.pixels() * segments];
        try {
            for (int segment = 0; segment < segments; segment++) {
                int start = stream.getInt(4 + 4 * segment);
                int end = segment + 1 < segments ? stream.getInt(8 + 4 * segment) : stream.limit();
                unpack(
                        stream.slice(start, end - start),
                        samples,
                        segment / size * size + size - 1 - segment % size,
                        segments);
            }
        } catch (IndexOutOfBoundsException e) {
            throw new DicomException("the RLE frame is truncated or damaged", e);
        }
        return new Samples(samples, size, pixel.photometricOf(segments / size));
    }

    @Override
    public int held() {
        return frames.count();
    }

    private static void unpack(ByteBuffer segment, byte[] into, int first, int stride) {
        int from = 0;
        for (int to = first; to < into.length; ) {
            int code = segment.get(from++);
            if (code != NO_OPERATION) {
                for (int i = 0; i <= Math.abs(code) && to < into.length; i++, to += stride) {
                    into[to] = segment.get(code < 0 ? from : from + i);
                }
                from += code < 0 ? 1 : code + 1;
            }
        }
    }
}
