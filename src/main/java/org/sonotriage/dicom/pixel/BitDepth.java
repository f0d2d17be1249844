package org.sonotriage.dicom.pixel;

import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.sonotriage.dicom.pixel.samples.Probes;
import org.sonotriage.dicom.pixel.samples.Rhythm;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Which bits of a sample hold its value (PS3.5 8.1.1), and whether the samples bear that out. */
record BitDepth(int bits, boolean signed) {
    /** This one, unless the whole sample is smoother: too few bits or a wrong sign make levels wrap around. */
    BitDepth checkedAgainst(Samples samples) {
        var whole = new BitDepth(8 * samples.bytesPerSample(), false);
        return !equals(whole) && whole.roughness(samples) < Rhythm.CLEARLY_LESS * roughness(samples) ? whole : this;
    }

    byte[] toEightBits(Samples samples) {
        if (bits == 8 && samples.bytesPerSample() == 1 && !signed) {
            return samples.bytes();
        }
        double low = signed ? -(1 << (bits - 1)) : 0;
        double high = low + (1 << bits) - 1;
        if (bits > 8 && samples.photometric().samples() == 1) {
            // Some files state far more bits than they use, and would show as black.
            IntSummaryStatistics range = IntStream.range(0, samples.count())
                    .map(i -> value(samples, i))
                    .summaryStatistics();
            if (range.getMax() - range.getMin() < (high - low) / 8) {
                low = Math.min(0, range.getMin());
                high = low + Math.max(255, 2 * Integer.highestOneBit(range.getMax() - (int) low) - 1);
            }
        }
        var shown = new byte[samples.count()];
        for (int i = 0; i < shown.length; i++) {
            shown[i] = Renderer.clamp((float) ((value(samples, i) - low) * 255 / (high - low)));
        }
        return shown;
    }

    /** How much neighbours differ, over how much any two pixels do. A flat picture is as rough as noise. */
    private double roughness(Samples samples) {
        int channels = samples.photometric().samples();
        int pixels = samples.count() / channels;
        long near = 0;
        long far = 0;
        for (int i = 0; i < Probes.COUNT && pixels > 1; i++) {
            int at = channels * Probes.place(i, pixels - 1);
            int value = value(samples, at);
            near += Math.abs(value - value(samples, at + channels));
            far += Math.abs(value - value(samples, channels * Probes.place(i + 1, pixels - 1)));
        }
        return far == 0 ? 1 : (double) near / far;
    }

    private int value(Samples samples, int index) {
        int unused = Integer.SIZE - bits;
        return signed ? samples.get(index) << unused >> unused : samples.get(index) << unused >>> unused;
    }
}
