package org.sonotriage.dicom.pixel.samples;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** What a run of bytes shows of its own layout, whatever its colours: a sample is most like its neighbours. */
public record Rhythm(IntUnaryOperator bytes, int length) {
    public static final double CLEARLY_LESS = 0.9;

    /** How much bytes differ that lie so far apart. It is least at the length of a row. */
    public double change(int distance) {
        long sum = 0;
        for (int i = 0; i < Probes.COUNT && distance < length; i++) {
            sum += step(Probes.place(i, length - distance), distance);
        }
        return (double) sum / Probes.COUNT;
    }

    /**
     * The least over the greatest of the steps from the first, second and third byte of each three: near 1 along a
     * plane, and far less from one sample of a pixel to the next. NaN if all bytes are the same.
     */
    public double evenness() {
        var steps = new long[3];
        for (int i = 0; i < Probes.COUNT && length > 3; i++) {
            int first = 3 * Probes.place(i, (length - 1) / 3);
            for (int phase = 0; phase < 3; phase++) {
                steps[phase] += step(first + phase, 1);
            }
        }
        Arrays.sort(steps);
        return (double) steps[0] / steps[2];
    }

    private int step(int at, int distance) {
        return Math.abs((bytes.applyAsInt(at) & 0xFF) - (bytes.applyAsInt(at + distance) & 0xFF));
    }
}
