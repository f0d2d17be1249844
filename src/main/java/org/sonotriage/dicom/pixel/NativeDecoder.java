package org.sonotriage.dicom.pixel;

import java.nio.ByteBuffer;
import org.sonotriage.dicom.data.DicomException;

/** Uncompressed pixel data (PS3.5 8.1.1). */
final class NativeDecoder implements Decoder {
    private final ImagePixel pixel;
    private final ByteBuffer data;
    private final boolean halfChroma;
    private final long frameBits;

    NativeDecoder(ImagePixel pixel, ByteBuffer data) throws DicomException {
        this.pixel = pixel;
        this.data = data;
        long fullBits = (long) pixel.pixels() * pixel.samplesPerPixel() * pixel.bitsAllocated();
        // Decompressors often leave the 422 tag on samples that they have expanded.
        halfChroma =
                (pixel.photometric() == Photometric.YBR_FULL_422 || pixel.photometric() == Photometric.YBR_PARTIAL_422)
                        && pixel.bitsAllocated() == 8
                        && pixel.pixels() % 2 == 0
                        && data.remaining() * 8L < fullBits * pixel.frames();
        frameBits = halfChroma ? fullBits * 2 / 3 : fullBits;
        long needed = (frameBits * pixel.frames() + 7) / 8;
        if (data.remaining() < needed) {
            throw new DicomException(
                    "the pixel data is truncated: it needs " + needed + " bytes and has " + data.remaining());
        }
    }

    @Override
    public Samples decode(int frame) {
        var bytes = new byte[pixel.pixels() * pixel.samplesPerPixel() * pixel.bytesPerSample()];
        int start = (int) (frame * frameBits / 8);
        if (pixel.bitsAllocated() == 1) {
            unpackBits(frame * frameBits, bytes);
        } else if (halfChroma) {
            shareChroma(start, bytes);
        } else if (pixel.planar() && pixel.samplesPerPixel() == 3) {
            interleave(start, bytes);
        } else {
            data.get(start, bytes);
        }
        return new Samples(bytes, pixel.bytesPerSample(), pixel.photometric());
    }

    private void unpackBits(long firstBit, byte[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = (byte) (data.get((int) ((firstBit + i) / 8)) >> (int) ((firstBit + i) % 8) & 1);
        }
    }

    /** Two pixels are stored as Y Y Cb Cr. */
    private void shareChroma(int start, byte[] into) {
        for (int i = 0; i < pixel.pixels(); i++) {
            int pair = start + i / 2 * 4;
            into[3 * i] = data.get(pair + i % 2);
            data.get(pair + 2, into, 3 * i + 1, 2);
        }
    }

    private void interleave(int start, byte[] into) {
        int size = pixel.bytesPerSample();
        for (int plane = 0; plane < 3; plane++) {
            for (int i = 0; i < pixel.pixels() * size; i++) {
                into[(i / size * 3 + plane) * size + i % size] = data.get(start + plane * pixel.pixels() * size + i);
            }
        }
    }
}
