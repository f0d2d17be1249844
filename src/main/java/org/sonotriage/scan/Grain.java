package org.sonotriage.scan;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** How fast a picture changes across and with depth, in grey levels, once speckle is averaged out. */
record Grain(double across, double down) {
    private static final int SIZE = 64;
    private static final double LEAST_STRUCTURE = 3;
    private static final double EVEN_RATIO = 0.65;
    private static final double LEAST_RATIO = 0.14;
    private static final double RING_DOWN_RATIO = 0.2;
    private static final double MOST_RATIO = 1.25;

    static Grain of(Picture grey, Box tissue) {
        double scale = Math.max(1, Math.min(tissue.width(), tissue.height()) / (double) SIZE);
        Picture coarse = grey.crop(tissue).resize((int) (tissue.width() / scale), (int) (tissue.height() / scale));
        double across = 0;
        double down = 0;
        for (int y = 1; y < coarse.height(); y++) {
            for (int x = 1; x < coarse.width(); x++) {
                across += Math.abs(coarse.at(x, y) - coarse.at(x - 1, y));
                down += Math.abs(coarse.at(x, y) - coarse.at(x, y - 1));
            }
        }
        return new Grain(across / coarse.bounds().area(), down / coarse.bounds().area());
    }

    /** What a probe in air gives: faint, and without layers. */
    boolean isMereNoise() {
        return down < LEAST_STRUCTURE && across > EVEN_RATIO * down;
    }

    /** Ring-down lies in level lines, which change far less across than the layers of tissue do. */
    boolean isPlainlyTissue() {
        return !isMereNoise() && !isTrace() && across > RING_DOWN_RATIO * down;
    }

    /** B-mode changes somewhat faster with depth than across. M-mode barely changes across, and a spectrum mostly. */
    boolean isTrace() {
        return across < LEAST_RATIO * down || across > MOST_RATIO * down;
    }
}
