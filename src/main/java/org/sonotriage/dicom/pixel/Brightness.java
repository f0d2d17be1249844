package org.sonotriage.dicom.pixel;

import java.util.IntSummaryStatistics;
import org.sonotriage.dicom.pixel.samples.Probes;

/**
 * Mean levels that tell ultrasound from its negative. Echoes are bright on dark, and fade with depth.
 *
 * @param fading how much darker the speckle is in the lower half
 */
record Brightness(double frame, double speckle, double fading, long probesOnSpeckle) {
    static Brightness of(Frame shown) {
        int channels = shown.samplesPerPixel();
        int pixels = shown.columns() * shown.rows();
        var all = new IntSummaryStatistics();
        var upper = new IntSummaryStatistics();
        var lower = new IntSummaryStatistics();
        for (int i = 0; i < Probes.COUNT && pixels > 1; i++) {
            int pixel = Probes.place(i, pixels - 1);
            int green = channels * pixel + channels / 2;
            int level = shown.samples()[green] & 0xFF;
            all.accept(level);
            if (Probes.isSpeckle(level - (shown.samples()[green + channels] & 0xFF))) {
                (pixel < pixels / 2 ? upper : lower).accept(level);
            }
        }
        double fading = upper.getAverage() - lower.getAverage();
        upper.combine(lower);
        return new Brightness(all.getAverage(), upper.getAverage(), fading, upper.getCount());
    }

    /** Brighter than any real picture, and not just by a white screen around it. */
    boolean suggestsNegative() {
        return probesOnSpeckle >= Probes.ENOUGH && frame > 140 && speckle > 115;
    }

    /** Nor is it a picture with too much gain, which still fades, or the ringing around text on a white page. */
    boolean provesNegative() {
        return probesOnSpeckle > Probes.COUNT / 12 && frame > 150 && speckle > 135 && speckle < 215 && fading < 10;
    }
}
