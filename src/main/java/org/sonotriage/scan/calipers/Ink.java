package org.sonotriage.scan.calipers;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** A frame as the brightest channel of each pixel, in which ink of any colour is as bright as white. */
final class Ink {
    private final int width;
    private final int height;
    private final byte[] levels;

    Ink(Picture frame) {
        width = frame.width();
        height = frame.height();
        levels = frame.channels() == 1 ? frame.samples() : brightest(frame.samples());
    }

    Box bounds() {
        return new Box(0, 0, width, height);
    }

    /** Black outside the frame. */
    int at(int x, int y) {
        return x < 0 || x >= width || y < 0 || y >= height ? 0 : levels[y * width + x] & 0xFF;
    }

    int near(double x, double y) {
        return at((int) Math.floor(x), (int) Math.floor(y));
    }

    private static byte[] brightest(byte[] rgb) {
        var levels = new byte[rgb.length / 3];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) Math.max(rgb[3 * i] & 0xFF, Math.max(rgb[3 * i + 1] & 0xFF, rgb[3 * i + 2] & 0xFF));
        }
        return levels;
    }
}
