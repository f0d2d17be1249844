package org.sonotriage.scan.calipers;

import java.util.Arrays;
import org.sonotriage.imaging.Picture;

/** Fills in whatever is thin and much brighter than its surroundings, as most views that the networks learned from had it. */
public final class Eraser {
    private static final int REACH = 2;
    private static final int DIMMEST_INK = 170;
    private static final int LEAST_CONTRAST = 80;

    private Eraser() {}

    /** Ink is sparse, so only the pixels around what may be ink are looked at. */
    public static Picture withoutInk(Picture grey) {
        var opening = new Opening(grey);
        byte[] erased = grey.samples().clone();
        for (int y = 0; y < grey.height(); y++) {
            for (int x = 0; x < grey.width(); x++) {
                if (grey.at(x, y) > DIMMEST_INK && opening.isInk(x, y)) {
                    opening.fillAround(x, y, erased);
                }
            }
        }
        return new Picture(grey.width(), grey.height(), 1, erased);
    }

    /** The tissue under thin ink: the brightest of the darkest levels nearby. Each is worked out once. */
    private static final class Opening {
        private static final short UNKNOWN = -1;

        private final Picture grey;
        private final short[] darkest;
        private final short[] tissue;

        Opening(Picture grey) {
            this.grey = grey;
            darkest = new short[grey.samples().length];
            Arrays.fill(darkest, UNKNOWN);
            tissue = darkest.clone();
        }

        boolean isInk(int x, int y) {
            return grey.at(x, y) - darkest(x, y) > LEAST_CONTRAST && grey.at(x, y) - tissue(x, y) > LEAST_CONTRAST;
        }

        void fillAround(int x, int y, byte[] levels) {
            for (int row = from(y); row < to(y, grey.height()); row++) {
                for (int column = from(x); column < to(x, grey.width()); column++) {
                    levels[row * grey.width() + column] = (byte) tissue(column, row);
                }
            }
        }

        private int tissue(int x, int y) {
            int at = y * grey.width() + x;
            if (tissue[at] == UNKNOWN) {
                int most = 0;
                for (int row = from(y); row < to(y, grey.height()); row++) {
                    for (int column = from(x); column < to(x, grey.width()); column++) {
                        most = Math.max(most, darkest(column, row));
                    }
                }
                tissue[at] = (short) most;
            }
            return tissue[at];
        }

        private int darkest(int x, int y) {
            int at = y * grey.width() + x;
            if (darkest[at] == UNKNOWN) {
                int least = 255;
                for (int row = from(y); row < to(y, grey.height()); row++) {
                    for (int column = from(x); column < to(x, grey.width()); column++) {
                        least = Math.min(least, grey.at(column, row));
                    }
                }
                darkest[at] = (short) least;
            }
            return darkest[at];
        }

        private static int from(int centre) {
            return Math.max(0, centre - REACH);
        }

        private static int to(int centre, int length) {
            return Math.min(length, centre + REACH + 1);
        }
    }
}
