package org.sonotriage.scan.calipers;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** A view of a frame in which ink has a higher level than tissue. */
final class Ink {
    private final int width;
    private final int height;
    private final byte[] levels;

    private Ink(Picture frame, byte[] levels) {
        this.width = frame.width();
        this.height = frame.height();
        this.levels = levels;
    }

    /** Brightness, which is sharp; and colourfulness, which compression blurs but no bright tissue hides. */
    static List<Ink> viewsOf(Picture frame) {
        byte[] samples = frame.samples();
        if (frame.channels() == 1) {
            return List.of(new Ink(frame, samples));
        }
        var bright = new byte[samples.length / 3];
        var colourful = new byte[bright.length];
        for (int i = 0; i < bright.length; i++) {
            int red = samples[3 * i] & 0xFF;
            int green = samples[3 * i + 1] & 0xFF;
            int blue = samples[3 * i + 2] & 0xFF;
            int most = Math.max(red, Math.max(green, blue));
            bright[i] = (byte) most;
            colourful[i] = (byte) Math.min(255, 2 * (most - Math.min(red, Math.min(green, blue))));
        }
        return List.of(new Ink(frame, bright), new Ink(frame, colourful));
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

    /** Higher than both its left and its right. Echoes are smeared sideways, so that few of them are. */
    boolean isStroke(int x, int y, int contrast) {
        int most = at(x, y) - contrast;
        return fallsTo(most, x, y, -1) && fallsTo(most, x, y, 1);
    }

    private boolean fallsTo(int level, int x, int y, int side) {
        return at(x + 2 * side, y) <= level || at(x + 3 * side, y) <= level || at(x + 4 * side, y) <= level;
    }

    /** The level of the tissue around a pixel. */
    int ground(int x, int y) {
        return median(around(x, y), this::at);
    }

    int grain(int x, int y) {
        return grain(around(x, y));
    }

    /** How fine and strong the speckle is: the usual step from left to right. */
    int grain(Box area) {
        return median(area, (x, y) -> Math.abs(at(x, y) - at(x + 1, y)));
    }

    private static Box around(int x, int y) {
        return new Box(x - 15, y - 15, x + 18, y + 18);
    }

    /** On a coarse grid, which is quick, and in which thin ink hardly counts. */
    private static int median(Box area, IntBinaryOperator measure) {
        int side = 11;
        var values = new int[side * side];
        Arrays.setAll(
                values,
                i -> measure.applyAsInt(
                        area.left() + i % side * area.width() / side, area.top() + i / side * area.height() / side));
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
