package org.sonotriage.imaging;

import java.util.Arrays;

/** One of a resize's two passes. It adds whole lines of integers, which the JIT turns into vector instructions. */
final class Resampler {
    private static final int FRACTION_BITS = 22;
    private static final int ONE = 1 << FRACTION_BITS;

    /** One channel of a picture, as its rows or as its columns. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Lines(byte[] samples, int start, int count, int spacing, int length, int step) {
        static Lines rows(Picture picture, int channel) {
            return new Lines(
                    picture.samples(),
                    channel,
                    picture.height(),
                    picture.width() * picture.channels(),
                    picture.width(),
                    picture.channels());
        }

        static Lines columns(Picture picture, int channel) {
            return new Lines(
                    picture.samples(),
                    channel,
                    picture.width(),
                    picture.channels(),
                    picture.height(),
                    picture.width() * picture.channels());
        }

        private void read(int line, int[] levels) {
            for (int i = 0, at = start + line * spacing; i < levels.length; i++, at += step) {
                levels[i] = samples[at] & 0xFF;
            }
        }

        private void write(int line, int[] sums) {
            for (int i = 0, at = start + line * spacing; i < sums.length; i++, at += step) {
                samples[at] = (byte) (sums[i] >> FRACTION_BITS);
            }
        }
    }

    private Resampler() {}

    /** To another number of lines of the same length. */
    static void resample(Lines source, Lines target) {
        double scale = (double) source.count / target.count;
        double reach = Math.max(1, scale);
        var weights = new double[Math.min(source.count, (int) (2 * reach) + 2)];
        var recent = new int[weights.length][source.length];
        var sums = new int[source.length];
        for (int line = 0, unread = 0; line < target.count; line++) {
            double centre = (line + 0.5) * scale;
            int first = Math.max(0, (int) (centre - reach + 0.5));
            int taps = Math.min(source.count, (int) (centre + reach + 0.5)) - first;
            for (; unread < first + taps; unread++) {
                source.read(unread, recent[unread % recent.length]);
            }
            double total = 0;
            for (int tap = 0; tap < taps; tap++) {
                weights[tap] = Math.max(0, 1 - Math.abs(first + tap + 0.5 - centre) / reach);
                total += weights[tap];
            }
            Arrays.fill(sums, ONE / 2);
            for (int tap = 0; tap < taps; tap++) {
                add(recent[(first + tap) % recent.length], (int) (weights[tap] / total * ONE + 0.5), sums);
            }
            target.write(line, sums);
        }
    }

    private static void add(int[] levels, int weight, int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * levels[i];
        }
    }
}
