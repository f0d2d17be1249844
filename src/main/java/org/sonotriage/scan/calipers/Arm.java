package org.sonotriage.scan.calipers;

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

    /** The last step of an unbroken run at or above a level, outwards (1) or inwards (-1). */
    int end(int start, int direction, int least) {
        int step = start;
        while (step > 0 && step <= LONGEST && level(step + direction) >= least) {
            step += direction;
        }
        return step;
    }

    /**
     * By how much a stretch of it is brighter than all that runs beside it. That starts a step nearer to the centre, where
     * a round echo is brighter and only a cross is darker.
     */
    int contrast(int from, int to, int away) {
        int sum = 0;
        int brightest = beside(from - 1, away);
        for (int step = from; step <= to; step++) {
            sum += level(step);
            brightest = Math.max(brightest, beside(step, away));
        }
        return sum / (to - from + 1) - brightest;
    }
}
