package org.sonotriage.dicom.pixel;

import java.util.IntSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax.Compression;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Stored values to what a viewer shows. */
final class Renderer {
    private final ImagePixel pixel;
    private final DataSet image;
    private final Compression compression;
    private final Polarity polarity;
    private @Nullable Palette palette;

    Renderer(ImagePixel pixel, DicomFile file) {
        this.pixel = pixel;
        image = file.dataSet();
        compression = file.syntax().compression();
        polarity = Polarity.of(pixel, image);
    }

    Frame render(Samples samples) throws DicomException {
        Frame frame;
        if (samples.photometric().samples() == 3) {
            frame = frame(3, toRgb(toEightBits(samples), ColourSpace.of(samples.photometric())));
        } else if (isIndexed()) {
            palette = palette == null ? new Palette(image) : palette;
            frame = frame(3, palette.toRgb(samples));
        } else {
            frame = frame(1, polarity.apply(toEightBits(samples)));
        }
        polarity.requirePositive(frame);
        return frame;
    }

    private Frame frame(int samplesPerPixel, byte[] shown) {
        return new Frame(pixel.columns(), pixel.rows(), samplesPerPixel, shown);
    }

    /** Where the tag is missing, or says RGB of single samples, a palette in the header is there to be used. */
    private boolean isIndexed() {
        return pixel.photometric() == Photometric.PALETTE_COLOR
                || (image.has(Tag.RED_PALETTE_COLOR_LOOKUP_TABLE_DESCRIPTOR)
                        && (pixel.samplesPerPixel() == 3
                                || image.text(Tag.PHOTOMETRIC_INTERPRETATION).isEmpty()));
    }

    /** Each frame is judged alone, so that a blank one misleads no other. */
    private byte[] toRgb(byte[] samples, ColourSpace stated) throws DicomException {
        if (compression == Compression.VIDEO) {
            stated.toRgb(samples);
            return samples;
        }
        Interleaving interleaving = Interleaving.of(samples, pixel.columns());
        if (interleaving != Interleaving.SOUND && compression == Compression.JPEG) {
            throw new DicomException("the frame was compressed under a wrong Planar Configuration");
        }
        byte[] shown = interleaving.undo(samples);
        ColourSpace coded = stated.checkedAgainst(shown);
        coded.toRgb(shown);
        if (coded != ColourSpace.RGB && compression == Compression.JPEG) {
            // An encoder that took YCbCr for RGB has converted it a second time.
            ColourSpace.RGB.checkedAgainst(shown).toRgb(shown);
        }
        return shown;
    }

    private byte[] toEightBits(Samples samples) {
        boolean signed = image.integer(Tag.PIXEL_REPRESENTATION, 0) == 1;
        int bits = Math.min(pixel.bitsStored(), 8 * samples.bytesPerSample());
        if (bits == 8 && samples.bytesPerSample() == 1 && !signed) {
            return samples.bytes();
        }
        int unused = Integer.SIZE - bits;
        IntUnaryOperator stored =
                i -> signed ? samples.get(i) << unused >> unused : samples.get(i) << unused >>> unused;
        double low = signed ? -(1 << (bits - 1)) : 0;
        double high = low + (1 << bits) - 1;
        if (bits > 8 && samples.photometric().samples() == 1) {
            // Some files state far more bits than they use, and would show as black.
            IntSummaryStatistics range =
                    IntStream.range(0, samples.count()).map(stored).summaryStatistics();
            if (range.getMax() - range.getMin() < (high - low) / 8) {
                low = Math.min(0, range.getMin());
                high = low + Math.max(255, 2 * Integer.highestOneBit(range.getMax() - (int) low) - 1);
            }
        }
        var shown = new byte[samples.count()];
        for (int i = 0; i < shown.length; i++) {
            shown[i] = clamp((float) ((stored.applyAsInt(i) - low) * 255 / (high - low)));
        }
        return shown;
    }

    static byte clamp(float level) {
        return (byte) Math.max(0, Math.min(255, (int) (level + 0.5f)));
    }
}
