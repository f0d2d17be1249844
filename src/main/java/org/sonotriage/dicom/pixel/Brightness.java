package org.sonotriage.dicom.pixel;

import java.util.IntSummaryStatistics;
import org.sonotriage.dicom.pixel.samples.Probes;

/**
 * Mean levels that tell ultrasound from its negative. Echoes are bright on dark, and fade with depth.
 *
 * @param fading how much darker the speckle is in the lower half
 * @param probesInColour of those on speckle
 */
record Brightness(double frame, double speckle, double fading, long probesOnSpeckle, int probesInColour) {
    private static final int NEARLY_GREY = 8;

    static Brightness of(Frame shown) {
        int channels = shown.samplesPerPixel();
        int pixels = shown.columns() * shown.rows();
        var all = new IntSummaryStatistics();
        var upper = new IntSummaryStatistics();
        var lower = new IntSummaryStatistics();
        int inColour = 0;
        for (int i = 0; i < Probes.COUNT && pixels > 1; i++) {
            int pixel = Probes.place(i, pixels - 1);
            int green = channels * pixel + channels / 2;
            int level = shown.samples()[green] & 0xFF;
            all.accept(level);
            if (Probes.isSpeckle(level - (shown.samples()[green + channels] & 0xFF))) {
                (pixel < pixels / 2 ? upper : lower).accept(level);
                int red = shown.samples()[green - channels / 2] & 0xFF;
                int blue = shown.samples()[green + channels / 2] & 0xFF;
                inColour += Math.max(Math.abs(red - level), Math.abs(blue - level)) > NEARLY_GREY ? 1 : 0;
            }
        }
        double fading = upper.getAverage() - lower.getAverage();
        upper.combine(lower);
        return new Brightness(all.getAverage(), upper.getAverage(), fading, upper.getCount(), inColour);
    }

    /** Brighter than any real picture, and not just by a white screen around it. */
    boolean suggestsNegative() {
        return probesOnSpeckle >= Probes.ENOUGH && frame > 140 && speckle > 115;
    }

    /**
     * Grey speckle that is bright, or grows brighter with depth. A picture with too much gain still fades, and the
     * ringing around text on a white page is brighter yet.
     */
    boolean isOfUndeclaredNegative() {
        boolean greyTissue = probesOnSpeckle > Probes.COUNT / 12 && probesInColour < probesOnSpeckle / 4;
        return greyTissue && frame > 120 && speckle > 100 && speckle < 215 && fading < 20 && speckle - fading > 135;
    }
}
