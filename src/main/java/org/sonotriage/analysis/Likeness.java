package org.sonotriage.analysis;

import java.util.Arrays;
import java.util.HexFormat;
import org.sonotriage.imaging.Picture;

/**
 * A tiny digest of a picture that survives recompression and calipers, and not a move of the probe.
 *
 * @param levels 32 by 32 grey levels, in hexadecimal
 */
public record Likeness(String levels) {
    public static final Likeness UNKNOWN = new Likeness("");

    private static final int SIDE = 32;
    private static final double UNCHANGED_SHARE = 0.85;
    private static final int UNCHANGED_LEVELS = 1;

    static Likeness of(Picture grey) {
        return new Likeness(HexFormat.of().formatHex(grey.resize(SIDE, SIDE).samples()));
    }

    public boolean resembles(Likeness other) {
        byte[] mine = HexFormat.of().parseHex(levels);
        byte[] theirs = HexFormat.of().parseHex(other.levels);
        if (mine.length == 0 || mine.length != theirs.length) {
            return false;
        }
        // Black says nothing: two dark pictures are not the same for being dark.
        var steps = new int[mine.length];
        Arrays.setAll(
                steps, i -> mine[i] == 0 && theirs[i] == 0 ? -1 : Math.abs((mine[i] & 0xFF) - (theirs[i] & 0xFF)));
        long unchanged = Arrays.stream(steps)
                .filter(step -> step >= 0 && step <= UNCHANGED_LEVELS)
                .count();
        return unchanged
                >= UNCHANGED_SHARE
                        * Arrays.stream(steps).filter(step -> step >= 0).count();
    }
}
