package org.sonotriage.scan.calipers;

import java.util.Arrays;

/** The pixels that run out from a centre in one of eight directions, counted in steps. */
record Arm(Ink ink, int x, int y, int across, int down) {
    static final int LONGEST = 24;

    /** The next arm of the same cross. */
    Arm turned() {
        return new Arm(ink, x, y, -down, across);
    }

    int level(int step) {
        int level = ink.at(x + step * across, y + step * down);
        // Thin diagonals may meet between pixels, and then no one centre lies on both.
        return across == 0 || down == 0 ? level : Math.max(level, ink.at(x + step * across + 1, y + step * down));
    }

    /** The level some steps to one side of it, or with negative steps to the other. */
    int beside(int step, int away) {
        return ink.at(x + step * across - away * down, y + step * down + away * across);
    }

    /** On the line that halves the angle between it and the next arm. */
    int brightestBeforeNext(int steps) {
        int brightest = 0;
        for (int step = 2; step <= steps; step++) {
            brightest = Math.max(
                    brightest,
                    ink.at(x + step * Integer.signum(across - down), y + step * Integer.signum(across + down)));
        }
        return brightest;
    }

    /** The last step of an unbroken run at or above a level, outwards (1) or inwards (-1). */
    int end(int start, int direction, int least) {
        int step = start;
        while (step > 0 && step <= LONGEST && level(step + direction) >= least) {
            step += direction;
        }
        return step;
    }

    /**
     * By how much a stretch of it is brighter than nearly all that runs beside it. That starts a step nearer to the centre, where
     * a round echo is brighter and only a cross is darker.
     */
    int contrast(int from, int to, int away) {
        int sum = 0;
        var flank = new int[to - from + 2];
        Arrays.setAll(flank, i -> beside(from - 1 + i, away));
        Arrays.sort(flank);
        for (int step = from; step <= to; step++) {
            sum += level(step);
        }
        return sum / (to - from + 1) - flank[flank.length - 1 - flank.length / 5];
    }
}
