package org.sonotriage.scan.calipers;

import org.sonotriage.imaging.Point;

/** The dots or dashes with which many scanners join the two crosses of a distance. */
final class DottedLine {
    /** In pixels: every stretch of this length holds a dot. */
    private static final int STRETCH = 12;

    private static final int DOT_CONTRAST = 25;
    private static final int DOT_RADIUS = 3;

    /** How far to the side the same search is made, to learn how dotted the speckle itself is. */
    private static final int ASIDE = 7;

    private final Cross from;
    private final double across;
    private final double down;
    private final int clear;
    private final int stretches;

    private DottedLine(Cross from, Cross to) {
        var line = new Caliper(from.centre(), to.centre());
        this.from = from;
        across = line.across() / line.length();
        down = line.down() / line.length();
        clear = Math.max(from.reach(), to.reach()) + 2;
        stretches = Math.max(0, (int) (line.length() - 2 * clear) / STRETCH);
    }

    /** Near to 1 for a long line that is dotted all along where the tissue beside it is not. */
    static double between(Cross one, Cross other) {
        var line = new DottedLine(one, other);
        double dotted = line.dottedStretches(0) - (line.dottedStretches(ASIDE) + line.dottedStretches(-ASIDE)) / 2.0;
        return dotted / (line.stretches + 1);
    }

    private int dottedStretches(int aside) {
        int dotted = 0;
        for (int stretch = 0; stretch < stretches; stretch++) {
            boolean found = false;
            for (int i = 0; i < 3 * STRETCH && !found; i++) {
                found = isDot(clear + stretch * STRETCH + i / 3, aside + i % 3 - 1);
            }
            dotted += found ? 1 : 0;
        }
        return dotted;
    }

    /** Brighter than both sides, and than the line before or after it. */
    private boolean isDot(int along, int aside) {
        int level = at(along, aside);
        int most = level - DOT_CONTRAST;
        return level >= from.level() - from.contrast() / 2
                && at(along, aside - DOT_RADIUS) <= most
                && at(along, aside + DOT_RADIUS) <= most
                && Math.min(at(along - 2, aside), at(along + 2, aside)) <= most;
    }

    private int at(int along, int aside) {
        Point start = from.centre();
        return from.ink().near(start.x() + along * across - aside * down, start.y() + along * down + aside * across);
    }
}
