package org.sonotriage.scan;

import java.util.Arrays;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/**
 * Finds Doppler or elastography colour on tissue. A tint gives the whole picture one hue, and calipers and text are
 * thin, so what counts is solid colour of another hue.
 */
final class ColourOverlay {
    /** Small vessels show dimmer than this, and red or blue text brighter. */
    private static final int INK = 215;

    private static final double FLOW = 20;
    private static final double VIVID = 30;
    private static final double FAINT = 16;
    private static final double VIVID_SHARE = 0.001;
    private static final double FAINT_SHARE = 0.06;

    /** Orientation marks, focus arrows and body markers sit along the border. */
    private static final double BORDER = 0.05;

    private final Picture frame;
    private final Box inner;
    private final Mask tinged;
    private final double tintBlue;
    private final double tintRed;

    private ColourOverlay(Picture frame, Box inner, Mask tinged) {
        this.frame = frame;
        this.tinged = tinged;
        this.inner = inner;
        tintBlue = medianPerLuma(2);
        tintRed = medianPerLuma(0);
    }

    static boolean isOn(Picture frame, Box tissue) {
        Box inner = tissue.grown((int) (-BORDER * Math.min(tissue.width(), tissue.height())));
        Mask tinged = frame.notGrey(inner);
        if (tinged.runs().isEmpty()) {
            return false;
        }
        var overlay = new ColourOverlay(frame, inner, tinged);
        int thickerThanInk = Math.max(4, Math.min(frame.width(), frame.height()) / 180);
        return overlay.solidShare((x, y) -> overlay.isFlow(x, y, INK), thickerThanInk, 1) > 0
                || overlay.solidShare((x, y) -> overlay.isFlow(x, y, 255), 2 * thickerThanInk, 2) > 0
                || overlay.solidShare((x, y) -> overlay.distanceFromTint(x, y) > VIVID, thickerThanInk + 2, 2)
                        > VIVID_SHARE
                || overlay.solidShare((x, y) -> overlay.distanceFromTint(x, y) > FAINT, thickerThanInk, 4)
                        > FAINT_SHARE;
    }

    /** The share of squares, tried every so many pixels, that are coloured throughout. */
    private double solidShare(Mask.PixelTest coloured, int side, int every) {
        long solid = 0;
        for (Mask.Run run : tinged.runs()) {
            int y = run.y();
            if ((y - inner.top()) % every != 0 || y + side > inner.bottom()) {
                continue;
            }
            for (int x = run.from() + Math.floorMod(inner.left() - run.from(), every);
                    x + side <= run.to();
                    x += every) {
                int pixel = 0;
                while (pixel < side * side && coloured.test(x + pixel % side, y + pixel / side)) {
                    pixel++;
                }
                solid += pixel == side * side ? 1 : 0;
            }
        }
        return (double) solid * every * every / inner.area();
    }

    /** Red, orange or blue: even one speck of these is flow. Calipers tend to be yellow, green or cyan. */
    private boolean isFlow(int x, int y, int brightest) {
        int level = Math.max(frame.at(x, y, 0), frame.at(x, y, 2));
        return level > 1.5 * frame.at(x, y, 1) + 20 && level <= brightest && distanceFromTint(x, y) > FLOW;
    }

    /** Any strength of the tint, up to twice the typical one, is still the tint. */
    private double distanceFromTint(int x, int y) {
        double luma = luma(x, y);
        double blue = chroma(x, y, 2, luma);
        double red = chroma(x, y, 0, luma);
        double tint = tintBlue * tintBlue + tintRed * tintRed;
        double strength = tint == 0 ? 0 : Math.max(0, Math.min(2 * luma, (blue * tintBlue + red * tintRed) / tint));
        double offBlue = blue - strength * tintBlue;
        double offRed = red - strength * tintRed;
        return Math.sqrt(offBlue * offBlue + offRed * offRed);
    }

    private double medianPerLuma(int channel) {
        var ratios = new double[(inner.width() / 8 + 1) * (inner.height() / 8 + 1)];
        int count = 0;
        for (int y = inner.top(); y < inner.bottom(); y += 8) {
            for (int x = inner.left(); x < inner.right(); x += 8) {
                double luma = luma(x, y);
                if (luma > 12 && luma < 160) {
                    ratios[count++] = chroma(x, y, channel, luma) / luma;
                }
            }
        }
        Arrays.sort(ratios, 0, count);
        return ratios[count / 2];
    }

    private double luma(int x, int y) {
        return 0.299 * frame.at(x, y, 0) + 0.587 * frame.at(x, y, 1) + 0.114 * frame.at(x, y, 2);
    }

    /** Cr for channel 0, Cb for channel 2. */
    private double chroma(int x, int y, int channel, double luma) {
        return (frame.at(x, y, channel) - luma) / (channel == 0 ? 1.402 : 1.772);
    }
}
