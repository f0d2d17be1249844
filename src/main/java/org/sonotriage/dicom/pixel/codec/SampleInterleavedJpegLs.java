package org.sonotriage.dicom.pixel.codec;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Samples;

/**
 * Colour JPEG-LS with interleaved samples, the one form that no library on Maven Central decodes. Clause numbers and
 * the short names are those of ITU-T T.87.
 */
final class SampleInterleavedJpegLs {
    private static final int FRAME_HEADER = 0xF7;
    private static final int PRESETS = 0xF8;
    private static final int RUN_CONTEXT = 365;
    private static final int[] RUN_ORDER = {
        0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14, 15
    };

    private final ByteBuffer coded;
    private final int width;
    private final int maxVal;
    private final int near;
    private final int step;
    private final int range;
    private final int limit;
    private final int reset;
    private final int[] thresholds = new int[3];
    private final int[] a = new int[RUN_CONTEXT + 1];
    private final int[] b = new int[RUN_CONTEXT];
    private final int[] c = new int[RUN_CONTEXT];
    private final int[] n = new int[RUN_CONTEXT + 1];
    private int negativeRunErrors;
    private int runIndex;
    private int currentByte;
    private int bitsLeft;

    /** Three samples a pixel, with one more pixel at each end. */
    private int[] above;

    private int[] line;

    private SampleInterleavedJpegLs(ImagePixel pixel, JpegMarkers markers) throws DicomException {
        ByteBuffer frame =
                markers.segment(FRAME_HEADER).orElseThrow(() -> new DicomException("the JPEG-LS frame has no header"));
        pixel.requireSize(Short.toUnsignedInt(frame.getShort(3)), Short.toUnsignedInt(frame.getShort(1)));
        ByteBuffer presets =
                markers.segment(PRESETS).filter(each -> each.get(0) == 1).orElse(ByteBuffer.allocate(11));
        coded = markers.codedData();
        width = pixel.columns();
        near = Byte.toUnsignedInt(
                markers.segment(JpegMarkers.START_OF_SCAN).orElseThrow().get(7));
        maxVal = preset(presets, 1, (1 << Math.clamp(frame.get(0), 2, 16)) - 1);
        step = 2 * near + 1;
        range = (maxVal + 2 * near) / step + 1;
        limit = 2 * (bitsFor(maxVal) + Math.max(8, bitsFor(maxVal)));
        reset = preset(presets, 9, 64);
        setThresholds(presets);
        Arrays.fill(a, Math.max(2, (range + 32) / 64));
        Arrays.fill(n, 1);
        above = new int[(width + 2) * 3];
        line = above.clone();
    }

    static Samples decode(ImagePixel pixel, JpegMarkers markers) throws DicomException {
        try {
            var decoder = new SampleInterleavedJpegLs(pixel, markers);
            int size = pixel.bytesPerSample();
            var samples = new byte[pixel.pixels() * 3 * size];
            for (int to = 0; to < samples.length; ) {
                decoder.nextLine();
                for (int i = 0; i < pixel.columns() * 3 * size; i++) {
                    samples[to++] = (byte) (decoder.line[3 + i / size] >> (8 * (i % size)));
                }
            }
            return new Samples(samples, size, pixel.photometricOf(3));
        } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
            throw new DicomException("the JPEG-LS frame is truncated or damaged", e);
        }
    }

    /** C.2.4.1.1. */
    private void setThresholds(ByteBuffer presets) {
        int[] basic = {3, 7, 21};
        int least = near + 1;
        for (int i = 0; i < 3; i++) {
            int scaled = maxVal >= 128
                    ? (Math.min(maxVal, 4095) + 128) / 256 * (basic[i] - 2 - i) + 2 + i
                    : basic[i] / (256 / (maxVal + 1));
            int standard = Math.max(2 + i, scaled + (3 + 2 * i) * near);
            thresholds[i] = preset(presets, 3 + 2 * i, standard > maxVal || standard < least ? least : standard);
            least = thresholds[i];
        }
    }

    private void nextLine() throws DicomException {
        int[] spare = above;
        above = line;
        line = spare;
        System.arraycopy(above, 3 * width, above, 3 * width + 3, 3);
        System.arraycopy(above, 3, line, 0, 3);
        for (int x = 1; x <= width; ) {
            int[] contexts = {context(3 * x), context(3 * x + 1), context(3 * x + 2)};
            if ((contexts[0] | contexts[1] | contexts[2]) == 0) {
                x = run(x);
            } else {
                for (int i = 0; i < 3; i++) {
                    line[3 * x + i] = regular(3 * x + i, contexts[i]);
                }
                x++;
            }
        }
    }

    /** A.3. */
    private int context(int at) {
        return 81 * quantised(above[at + 3] - above[at])
                + 9 * quantised(above[at] - above[at - 3])
                + quantised(above[at - 3] - line[at - 3]);
    }

    private int quantised(int gradient) {
        int size = Math.abs(gradient);
        return Integer.signum(gradient)
                * (size <= near
                        ? 0
                        : size < thresholds[0] ? 1 : size < thresholds[1] ? 2 : size < thresholds[2] ? 3 : 4);
    }

    /** A.4 to A.6. */
    private int regular(int at, int signedContext) throws DicomException {
        int sign = signedContext < 0 ? -1 : 1;
        int q = Math.abs(signedContext);
        int left = line[at - 3];
        int median = Math.max(
                Math.min(left, above[at]), Math.min(Math.max(left, above[at]), left + above[at] - above[at - 3]));
        int predicted = clamped(median + sign * c[q]);
        int k = golombOrder(q);
        int mapped = golomb(k, limit) ^ (near == 0 && k == 0 && 2 * b[q] <= -n[q] ? 1 : 0);
        int error = (mapped >> 1) ^ -(mapped & 1);
        b[q] += error * step;
        if (count(q, Math.abs(error))) {
            b[q] >>= 1;
        }
        if (b[q] <= -n[q]) {
            b[q] = Math.max(b[q] + n[q], 1 - n[q]);
            c[q] = Math.max(-128, c[q] - 1);
        } else if (b[q] > 0) {
            b[q] = Math.min(b[q] - n[q], 0);
            c[q] = Math.min(127, c[q] + 1);
        }
        return reconstructed(predicted, sign * error);
    }

    /** A.7.1. Returns the first pixel after the run. */
    private int run(int start) throws DicomException {
        int x = start;
        while (x <= width && bits(1) == 1) {
            int length = 1 << RUN_ORDER[runIndex];
            runIndex = x + length <= width + 1 ? Math.min(RUN_ORDER.length - 1, runIndex + 1) : runIndex;
            x = repeatLeft(x, Math.min(length, width + 1 - x));
        }
        if (x > width) {
            return x;
        }
        x = repeatLeft(x, bits(RUN_ORDER[runIndex]));
        for (int at = 3 * x; at < 3 * x + 3; at++) {
            line[at] = reconstructed(above[at], (above[at] < line[at - 3] ? -1 : 1) * interruptionError());
        }
        runIndex = Math.max(0, runIndex - 1);
        return x + 1;
    }

    private int repeatLeft(int x, int length) {
        for (int at = 3 * x; at < 3 * (x + length); at++) {
            line[at] = line[at - 3];
        }
        return x + length;
    }

    /** A.7.2, always of type 0 when samples are interleaved (B.3.2). */
    private int interruptionError() throws DicomException {
        int k = golombOrder(RUN_CONTEXT);
        int mapped = golomb(k, limit - RUN_ORDER[runIndex] - 1);
        int size = (mapped + 1) >> 1;
        int error = (k != 0 || 2 * negativeRunErrors >= n[RUN_CONTEXT]) == (mapped % 2 == 1) ? -size : size;
        negativeRunErrors += error < 0 ? 1 : 0;
        if (count(RUN_CONTEXT, size)) {
            negativeRunErrors >>= 1;
        }
        return error;
    }

    /** Adds an error to a context, and tells whether its sums were halved. */
    private boolean count(int q, int errorSize) {
        boolean full = n[q] == reset;
        a[q] = (a[q] + errorSize) >> (full ? 1 : 0);
        n[q] = (n[q] >> (full ? 1 : 0)) + 1;
        return full;
    }

    private int reconstructed(int predicted, int error) {
        int value = predicted + error * step;
        return clamped(value < -near ? value + range * step : value > maxVal + near ? value - range * step : value);
    }

    private int clamped(int value) {
        return Math.max(0, Math.min(maxVal, value));
    }

    private int golombOrder(int q) {
        int k = 0;
        while (k < 24 && ((long) n[q] << k) < a[q]) {
            k++;
        }
        return k;
    }

    /** A.5.3. */
    private int golomb(int k, int lengthLimit) throws DicomException {
        int escape = lengthLimit - bitsFor(range - 1) - 1;
        int high = 0;
        while (bits(1) == 0) {
            high++;
        }
        if (high > escape) {
            throw new DicomException("the JPEG-LS frame is damaged");
        }
        return high == escape ? bits(bitsFor(range - 1)) + 1 : (high << k) | bits(k);
    }

    /** A.1: a byte after FF carries seven bits, unless it is a marker. */
    private int bits(int count) throws DicomException {
        int value = 0;
        for (int i = 0; i < count; i++) {
            if (bitsLeft == 0) {
                bitsLeft = currentByte == 0xFF ? 7 : 8;
                currentByte = Byte.toUnsignedInt(coded.get());
                if (currentByte >> bitsLeft != 0) {
                    throw new DicomException("the JPEG-LS frame is truncated, or uses restart markers");
                }
            }
            value = (value << 1) | ((currentByte >> --bitsLeft) & 1);
        }
        return value;
    }

    private static int preset(ByteBuffer presets, int at, int otherwise) {
        return presets.getShort(at) == 0 ? otherwise : Short.toUnsignedInt(presets.getShort(at));
    }

    private static int bitsFor(int largest) {
        return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(largest));
    }
}
