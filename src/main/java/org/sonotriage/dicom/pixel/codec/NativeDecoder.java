package org.sonotriage.dicom.pixel.codec;

import java.nio.ByteBuffer;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Rhythm;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Uncompressed pixel data (PS3.5 8.1.1). */
final class NativeDecoder implements Decoder {
    private static final int HALF_CHROMA = 2;

    private final ImagePixel pixel;
    private final ByteBuffer data;

    /** Samples stored for each pixel: 1, {@link #HALF_CHROMA} or 3. */
    private final int stored;

    private final long frameBits;

    NativeDecoder(ImagePixel pixel, ByteBuffer data) throws DicomException {
        this.pixel = pixel;
        this.data = data;
        stored = pixel.bitsAllocated() == 8 ? storedSamples() : pixel.samplesPerPixel();
        frameBits = (long) pixel.pixels() * stored * pixel.bitsAllocated();
        requireStatedRows();
    }

    @Override
    public Samples decode(int frame) throws DicomException {
        int whole = (int) Math.min(Integer.MAX_VALUE, data.remaining() * 8L / frameBits);
        if (frame >= whole) {
            throw Decoder.endsAfter(whole);
        }
        Photometric photometric = pixel.photometricOf(stored == 1 ? 1 : 3);
        var bytes = new byte[pixel.pixels() * photometric.samples() * pixel.bytesPerSample()];
        int start = (int) (frame * frameBits / 8);
        if (pixel.bitsAllocated() == 1) {
            unpackBits(frame * frameBits, bytes);
        } else if (stored == HALF_CHROMA) {
            shareChroma(start, bytes);
        } else if (pixel.planar() && stored == 3) {
            interleave(start, bytes);
        } else {
            data.get(start, bytes);
        }
        return new Samples(bytes, pixel.bytesPerSample(), photometric);
    }

    /** Less than half a frame at the end is padding. */
    @Override
    public int held() {
        return isLengthOf(pixel.frames() * frameBits)
                ? pixel.frames()
                : (int) Math.round(Math.min(Integer.MAX_VALUE, data.remaining() * 8.0 / frameBits));
    }

    /**
     * Data of another length than the header implies has other frames or other samples, and the length of its rows
     * tells which. Decompressors, for one, often leave the 422 tag on samples that they have expanded.
     */
    private int storedSamples() throws DicomException {
        boolean pairs = pixel.pixels() % 2 == 0;
        boolean halved =
                pixel.photometric() == Photometric.YBR_FULL_422 || pixel.photometric() == Photometric.YBR_PARTIAL_422;
        int tagged = halved && pairs ? HALF_CHROMA : pixel.samplesPerPixel();
        if (fitsStatedFrames(tagged)) {
            return tagged;
        }
        var rhythm = new Rhythm(data::get, data.remaining());
        double one = rhythm.change(pixel.columns());
        double two = rhythm.change(2 * pixel.columns());
        double three = rhythm.change(3 * pixel.columns());
        if (three < Rhythm.CLEARLY_LESS * Math.min(one, two)) {
            return tagged > 1 || fitsStatedFrames(3) ? 3 : 1;
        }
        if (two < Rhythm.CLEARLY_LESS * Math.min(one, three) && pairs) {
            if (tagged == 1 && fitsStatedFrames(2)) {
                throw new DicomException("its rows are twice as long as Samples per Pixel and Bits Allocated say");
            }
            return fitsStatedFrames(HALF_CHROMA) ? HALF_CHROMA : tagged;
        }
        // Rows as short as those of grey are also the rows of planes.
        if (fitsStatedFrames(1) && !(pixel.planar() && pixel.frames() % 3 == 0)) {
            return 1;
        }
        return tagged == HALF_CHROMA && data.remaining() >= 3L * pixel.pixels() * pixel.frames() ? 3 : tagged;
    }

    /** What is left over is padding or more frames, unless it belongs to the rows: they would show sheared. */
    private void requireStatedRows() throws DicomException {
        long rows = (long) pixel.rows() * pixel.frames();
        long stated = frameBits / 8 / pixel.rows();
        int implied = (int) (data.remaining() / rows);
        var rhythm = new Rhythm(data::get, data.remaining());
        if (pixel.bitsAllocated() > 1
                && implied > stated
                && implied < 2 * stated
                && data.remaining() % rows <= 1
                && rhythm.change(implied) < Rhythm.CLEARLY_LESS * rhythm.change((int) stated)) {
            throw new DicomException("its rows are longer than Columns says");
        }
    }

    private boolean fitsStatedFrames(int samples) {
        return isLengthOf(8L * samples * pixel.pixels() * pixel.frames());
    }

    /** A value is padded to an even number of bytes. */
    private boolean isLengthOf(long bits) {
        return (data.remaining() + 1L) / 2 == (bits + 15) / 16;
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
