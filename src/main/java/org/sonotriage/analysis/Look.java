package org.sonotriage.analysis;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HexFormat;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Pane;

/** A tiny picture of a mark and the tissue around it, by which another view of its lesion is known. */
public final class Look {
    private static final int SIDE = 12;
    private static final double CONTEXT = 2;

    private final String levels;

    /** Kept, since a study compares each pair of its marks. */
    private final double[] standardised;

    /** From 12 by 12 grey levels, in hexadecimal. */
    @JsonCreator
    public Look(@JsonProperty("levels") String levels) {
        this.levels = levels;
        this.standardised = standardised(HexFormat.of().parseHex(levels));
    }

    static Look of(Pane pane, Mask outline) {
        var window = pane.fromFrame(outline).bounds().squareAround(CONTEXT, pane.pixelAspect());
        return new Look(HexFormat.of()
                .formatHex(pane.grey().crop(window).resize(SIDE, SIDE).samples()));
    }

    @JsonProperty("levels")
    public String levels() {
        return levels;
    }

    /** A correlation, whichever way round the probe was held. */
    public double resemblance(Look other) {
        double straight = 0;
        double mirrored = 0;
        for (int row = 0; row < SIDE * SIDE; row += SIDE) {
            for (int x = 0; x < SIDE; x++) {
                straight += standardised[row + x] * other.standardised[row + x];
                mirrored += standardised[row + x] * other.standardised[row + SIDE - 1 - x];
            }
        }
        return Math.max(straight, mirrored);
    }

    /** With a mean of 0 and a length of 1. An even picture resembles nothing. */
    private static double[] standardised(byte[] levels) {
        double mean = 0;
        for (byte level : levels) {
            mean += (double) (level & 0xFF) / levels.length;
        }
        var values = new double[levels.length];
        double squares = 0;
        for (int at = 0; at < values.length; at++) {
            values[at] = (levels[at] & 0xFF) - mean;
            squares += values[at] * values[at];
        }
        double length = Math.max(1, Math.sqrt(squares));
        for (int at = 0; at < values.length; at++) {
            values[at] /= length;
        }
        return values;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Look look && levels.equals(look.levels);
    }

    @Override
    public int hashCode() {
        return levels.hashCode();
    }
}
