package org.sonotriage.dicom.pixel;

import java.util.Arrays;
import org.sonotriage.dicom.pixel.samples.Probes;

/** Strong echoes are rough and weak ones smooth, however bright the picture. In a negative the bright parts are smooth. */
final class Grain {
    private static final double CORRELATION_OF_NEGATIVES = -0.15;

    private Grain() {}

    /** By how the step to the next row goes with the level. */
    static boolean isOfNegative(Frame shown) {
        int channels = shown.samplesPerPixel();
        int places = shown.columns() * (shown.rows() - 1);
        var levels = new double[Probes.COUNT];
        var steps = new double[Probes.COUNT];
        int count = 0;
        for (int i = 0; i < Probes.COUNT && places > 0; i++) {
            int green = channels * Probes.place(i, places) + channels / 2;
            int upper = shown.samples()[green] & 0xFF;
            int lower = shown.samples()[green + channels * shown.columns()] & 0xFF;
            if (!Probes.isInk(upper - lower)) {
                levels[count] = upper + lower;
                steps[count++] = Math.abs(upper - lower);
            }
        }
        double[] level = centred(levels, count);
        double[] step = centred(steps, count);
        return dot(level, step) < CORRELATION_OF_NEGATIVES * Math.sqrt(dot(level, level) * dot(step, step));
    }

    private static double[] centred(double[] values, int count) {
        double mean = Arrays.stream(values, 0, count).average().orElse(0);
        return Arrays.stream(values, 0, count).map(value -> value - mean).toArray();
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
