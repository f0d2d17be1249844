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

    private DottedLine() {}

    /** Up to 1, for a line that is dotted all along where the tissue beside it is not. */
    static double between(Ink ink, Cross one, Cross other) {
        var line = new Caliper(one.centre(), other.centre());
        int clear = Math.max(one.reach(), other.reach()) + 2;
        return dottedShare(ink, line, clear, 0)
                - (dottedShare(ink, line, clear, ASIDE) + dottedShare(ink, line, clear, -ASIDE)) / 2;
    }

    private static double dottedShare(Ink ink, Caliper line, int clear, int aside) {
        double length = line.length();
        double across = line.across() / length;
        double down = line.down() / length;
        int stretches = (int) (length - 2 * clear) / STRETCH;
        int dotted = 0;
        for (int stretch = 0; stretch < stretches; stretch++) {
            boolean found = false;
            for (int i = 0; i < 3 * STRETCH && !found; i++) {
                int along = clear + stretch * STRETCH + i / 3;
                int away = aside + i % 3 - 1;
                Point from = line.from();
                found = isDot(
                        ink, from.x() + along * across - away * down, from.y() + along * down + away * across, across, down);
            }
            dotted += found ? 1 : 0;
        }
        return stretches < 2 ? 0 : (double) dotted / stretches;
    }

    /** Brighter than both sides, and than the line before or after it. */
    private static boolean isDot(Ink ink, double x, double y, double across, double down) {
        int level = ink.near(x, y);
        int most = level - DOT_CONTRAST;
        return level >= Cross.DIMMEST
                && ink.near(x - DOT_RADIUS * down, y + DOT_RADIUS * across) <= most
                && ink.near(x + DOT_RADIUS * down, y - DOT_RADIUS * across) <= most
                && Math.min(ink.near(x + 2 * across, y + 2 * down), ink.near(x - 2 * across, y - 2 * down)) <= most;
    }
}
