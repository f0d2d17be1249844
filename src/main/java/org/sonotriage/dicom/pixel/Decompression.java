package org.sonotriage.dicom.pixel;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.Content;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Transcoder;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.TransferSyntax.Compression;
import org.sonotriage.dicom.pixel.codec.Decoder;
import org.sonotriage.dicom.pixel.codec.Decoders;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Compressed pixel data as native, a frame at a time. It gives the stored values, and not what a viewer would show. */
public final class Decompression {
    private static final Set<TransferSyntax> PERHAPS_LOSSY =
            Set.of(TransferSyntax.JPEG_LS_NEAR_LOSSLESS, TransferSyntax.JPEG_2000, TransferSyntax.HTJ2K);
    private static final int JPEG_2000_START = 0x51FF_4FFF;
    private static final int JPEG_2000_DEPTH_FIELD = 42;

    private final DicomFile file;
    private final ImagePixel pixel;
    private final boolean lossy;
    private final boolean planar;
    private final int signOffset;

    private Decompression(DicomFile file) throws DicomException {
        this.file = file;
        pixel = ImagePixel.of(file.dataSet());
        Compression compression = file.syntax().compression();
        lossy = compression == Compression.JPEG || compression == Compression.VIDEO;
        planar = compression == Compression.RLE && pixel.planar();
        signOffset = compression == Compression.JPEG_2000
                ? file.dataSet().fragments().stream()
                        .skip(1)
                        .findFirst()
                        .map(Decompression::signOffset)
                        .orElse(0)
                : 0;
    }

    public static Transcoder.Pixels of(DicomFile image) throws DicomException {
        return new Decompression(image).start();
    }

    private Transcoder.Pixels start() throws DicomException {
        if (pixel.bitsAllocated() == 1) {
            throw new DicomException("compressed pixels of 1 bit are not supported");
        }
        try (Decoder decoder = Decoders.open(file, pixel)) {
            // A frame that is missing fails in its turn, and one that is not stated must not be lost.
            int frames = Math.max(pixel.frames(), ImagePixel.withinLimit(decoder.held()));
            Samples first = decoder.decode(0);
            byte[] stored = storedValues(first);
            return new Transcoder.Pixels(
                    describe(first, frames),
                    new Content((long) frames * stored.length, new NativeFrames(first, stored, frames)));
        }
    }

    private DataSet describe(Samples first, int frames) {
        Photometric photometric = photometricOf(first);
        var changed = new DataSet()
                .put(Tag.SAMPLES_PER_PIXEL, photometric.samples())
                .put(Tag.PHOTOMETRIC_INTERPRETATION, photometric.name().replace("PALETTE_", "PALETTE "));
        if (photometric.samples() > 1) {
            changed.put(Tag.PLANAR_CONFIGURATION, planar ? 1 : 0);
        }
        if (frames > pixel.frames()) {
            changed.put(Tag.NUMBER_OF_FRAMES, frames);
        }
        // Once the transfer syntax is gone, only this attribute tells of the loss. An icon has none.
        boolean saidLossless = file.dataSet().text(Tag.LOSSY_IMAGE_COMPRESSION).equals("00");
        if (file.dataSet().has(Tag.SOP_INSTANCE_UID)
                && (lossy || (PERHAPS_LOSSY.contains(file.syntax()) && !saidLossless))) {
            changed.put(Tag.LOSSY_IMAGE_COMPRESSION, "01");
        }
        return changed;
    }

    private Photometric photometricOf(Samples samples) {
        if (becomesRgb(samples)) {
            return Photometric.RGB;
        }
        return switch (samples.photometric()) {
            case YBR_FULL_422 -> Photometric.YBR_FULL;
            case YBR_ICT, YBR_RCT -> Photometric.RGB;
            default -> samples.photometric();
        };
    }

    /** A lossy codec's YCbCr is its own affair, and native ultrasound may not have it (PS3.3 C.8.5.6.1.2). */
    private boolean becomesRgb(Samples samples) {
        return lossy && samples.photometric().samples() == 3 && samples.bytesPerSample() == 1;
    }

    private byte[] storedValues(Samples samples) throws DicomException {
        int size = pixel.bytesPerSample();
        if (samples.bytesPerSample() > size) {
            throw new DicomException("the compressed samples have more bits than Bits Allocated");
        }
        if (becomesRgb(samples)) {
            ColourSpace.of(samples.photometric()).toRgb(samples.bytes());
        }
        if (samples.bytesPerSample() == size && signOffset == 0 && !planar) {
            return samples.bytes();
        }
        int perPixel = samples.photometric().samples();
        var stored = new byte[samples.count() * size];
        for (int i = 0; i < samples.count(); i++) {
            int value = samples.get(i) - signOffset;
            int at = size * (planar ? i % perPixel * pixel.pixels() + i / perPixel : i);
            for (int part = 0; part < size; part++) {
                stored[at + part] = (byte) (value >> (8 * part));
            }
        }
        return stored;
    }

    /** FFmpeg lifts signed samples by half their range (ITU-T T.800 A.5.1). */
    private static int signOffset(ByteBuffer stream) {
        for (int at = 0; at + JPEG_2000_DEPTH_FIELD < stream.limit(); at++) {
            if (stream.getInt(at) == JPEG_2000_START) {
                int depth = stream.get(at + JPEG_2000_DEPTH_FIELD);
                return depth < 0 ? 1 << (depth & 0x7F) : 0;
            }
        }
        return 0;
    }

    /** It holds a decoder only while it is being read. Another thread may close it. */
    private final class NativeFrames extends InputStream {
        private final Photometric photometric;
        private final int count;
        private ByteBuffer frame;
        private int next = 1;
        private @Nullable Decoder decoder;
        private boolean closed;

        NativeFrames(Samples first, byte[] stored, int count) {
            this.photometric = photometricOf(first);
            this.count = count;
            frame = ByteBuffer.wrap(stored);
        }

        @Override
        public synchronized int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(frame.get()) : -1;
        }

        @Override
        public synchronized int read(byte[] into, int offset, int length) throws IOException {
            if (!fill()) {
                return -1;
            }
            int taken = Math.min(length, frame.remaining());
            frame.get(into, offset, taken);
            return taken;
        }

        private boolean fill() throws IOException {
            if (closed) {
                throw new IOException("the decompression was stopped");
            }
            if (!frame.hasRemaining() && next < count) {
                try {
                    frame = ByteBuffer.wrap(decodeNext());
                } catch (DicomException e) {
                    throw new DicomException("frame " + (next + 1) + " cannot be decompressed: " + e.getMessage(), e);
                }
                next++;
            }
            return frame.hasRemaining();
        }

        private byte[] decodeNext() throws DicomException {
            if (decoder == null) {
                decoder = Decoders.open(file, pixel);
            }
            Samples samples = decoder.decode(next);
            if (photometricOf(samples) != photometric) {
                throw new DicomException("its colours are coded otherwise than those of the first frame");
            }
            return storedValues(samples);
        }

        @Override
        public synchronized void close() {
            if (decoder != null && !closed) {
                decoder.close();
            }
            closed = true;
        }
    }
}
