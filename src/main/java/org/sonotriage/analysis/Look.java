package org.sonotriage.analysis;

import java.util.HexFormat;
import java.util.function.IntUnaryOperator;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Pane;

/**
 * A tiny picture of a mark and the tissue around it, by which another view of its lesion is known.
 *
 * @param levels 12 by 12 grey levels, in hexadecimal
 */
public record Look(String levels) {
    private static final int SIDE = 12;
    private static final double CONTEXT = 2;

    static Look of(Pane pane, Mask outline) {
        var window = pane.fromFrame(outline).bounds().squareAround(CONTEXT, pane.pixelAspect());
        return new Look(HexFormat.of()
                .formatHex(pane.grey().crop(window).resize(SIDE, SIDE).samples()));
    }

    /** A correlation, whichever way round the probe was held. */
    public double resemblance(Look other) {
        double[] mine = standardised();
        double[] theirs = other.standardised();
        return Math.max(product(mine, theirs, at -> at), product(mine, theirs, at -> at + SIDE - 1 - 2 * (at % SIDE)));
    }

    private static double product(double[] mine, double[] theirs, IntUnaryOperator facing) {
        double sum = 0;
        for (int at = 0; at < mine.length; at++) {
            sum += mine[at] * theirs[facing.applyAsInt(at)];
        }
        return sum;
    }

    /** With a mean of 0 and a length of 1. An even picture resembles nothing. */
    private double[] standardised() {
        var values = new double[SIDE * SIDE];
        double mean = 0;
        for (int at = 0; at < values.length; at++) {
            values[at] = HexFormat.fromHexDigits(levels, 2 * at, 2 * at + 2);
            mean += values[at] / values.length;
        }
        for (int at = 0; at < values.length; at++) {
            values[at] -= mean;
        }
        double length = Math.max(1, Math.sqrt(product(values, values, at -> at)));
        for (int at = 0; at < values.length; at++) {
            values[at] /= length;
        }
        return values;
    }
}
