package org.sonotriage.scan;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/**
 * Knows a trace over time by its grain, where no region names it. B-mode changes somewhat faster with depth than
 * across; M-mode barely changes across, and a spectrum changes faster across than down.
 */
final class Trace {
    private static final int SIZE = 64;
    private static final double LEAST = 0.14;
    private static final double MOST = 1.25;

    private Trace() {}

    static boolean isIn(Picture grey, Box tissue) {
        double grain = grain(grey, tissue);
        return grain < LEAST || grain > MOST;
    }

    static double grain(Picture grey, Box tissue) {
        double scale = Math.max(1, Math.min(tissue.width(), tissue.height()) / (double) SIZE);
        Picture coarse = grey.crop(tissue).resize((int) (tissue.width() / scale), (int) (tissue.height() / scale));
        long across = 0;
        long down = 1;
        for (int y = 1; y < coarse.height(); y++) {
            for (int x = 1; x < coarse.width(); x++) {
                across += Math.abs(coarse.at(x, y) - coarse.at(x - 1, y));
                down += Math.abs(coarse.at(x, y) - coarse.at(x, y - 1));
            }
        }
        return (double) across / down;
    }
}
