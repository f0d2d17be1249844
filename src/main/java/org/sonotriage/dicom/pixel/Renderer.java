package org.sonotriage.dicom.pixel;

import java.util.IntSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;

/** Stored values to what a viewer shows. */
final class Renderer {
    private final ImagePixel pixel;
    private final DataSet image;
    private final @Nullable Palette palette;

    Renderer(ImagePixel pixel, DataSet image) throws DicomException {
        this.pixel = pixel;
        this.image = image;
        this.palette = pixel.photometric() == Photometric.PALETTE_COLOR ? new Palette(image) : null;
    }

    Frame render(Samples samples) {
        if (palette != null) {
            return new Frame(pixel.columns(), pixel.rows(), 3, palette.toRgb(samples));
        }
        byte[] shown = toEightBits(samples);
        switch (samples.photometric()) {
            case MONOCHROME1 -> invert(shown);
            case YBR_FULL, YBR_FULL_422 -> toRgb(shown, 0, 1, 1);
            case YBR_PARTIAL_420, YBR_PARTIAL_422 -> toRgb(shown, 16, 255f / 219, 255f / 224);
            default -> {}
        }
        return new Frame(pixel.columns(), pixel.rows(), samples.photometric().samples(), shown);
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

    private static void invert(byte[] grey) {
        for (int i = 0; i < grey.length; i++) {
            grey[i] = (byte) ~grey[i];
        }
    }

    private static void toRgb(byte[] samples, int black, float lumaGain, float chromaGain) {
        for (int i = 0; i < samples.length; i += 3) {
            float luma = ((samples[i] & 0xFF) - black) * lumaGain;
            float blue = ((samples[i + 1] & 0xFF) - 128) * chromaGain;
            float red = ((samples[i + 2] & 0xFF) - 128) * chromaGain;
            samples[i] = clamp(luma + 1.402f * red);
            samples[i + 1] = clamp(luma - 0.344136f * blue - 0.714136f * red);
            samples[i + 2] = clamp(luma + 1.772f * blue);
        }
    }

    private static byte clamp(float level) {
        return (byte) Math.max(0, Math.min(255, (int) (level + 0.5f)));
    }
}
