package org.sonotriage.scan;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/**
 * Part of a screen as a grid of cells, each speckled or not. Speckle varies both ways and has no ground level;
 * text, scales and banners are ink on a flat ground, and a grey bar varies one way only.
 */
final class Texture {
    private static final int CELLS_ACROSS = 96;
    private static final int NEIGHBOURHOOD = 2;
    private static final double DENSE = 0.6;

    private final Picture grey;
    private final Box area;
    private final int cell;
    private final Box grid;
    private final Mask.PixelTest speckled;

    Texture(Picture grey, Box area) {
        this.grey = grey;
        this.area = area;
        cell = Math.max(5, Math.min(grey.width(), grey.height()) / CELLS_ACROSS);
        grid = new Box(0, 0, area.width() / cell, area.height() / cell);
        speckled = Mask.where(grid, this::isSpeckled).lookup();
    }

    /** The cells amid speckle. A stray letter may pass for speckle; a patch of them does not. */
    Mask denseCells() {
        return Mask.where(grid, (x, y) -> {
            Box around = new Box(x, y, x + 1, y + 1).grown(NEIGHBOURHOOD).intersection(grid);
            int count = 0;
            for (int row = around.top(); row < around.bottom(); row++) {
                for (int column = around.left(); column < around.right(); column++) {
                    count += speckled.test(column, row) ? 1 : 0;
                }
            }
            return speckled.test(x, y) && count >= DENSE * around.area();
        });
    }

    Box inPixels(Box cells) {
        return new Box(
                area.left() + cells.left() * cell,
                area.top() + cells.top() * cell,
                area.left() + cells.right() * cell,
                area.top() + cells.bottom() * cell);
    }

    private boolean isSpeckled(int column, int row) {
        Box box = inPixels(new Box(column, row, column + 1, row + 1));
        int darkest = 255;
        int brightest = 0;
        int stepsAcross = 0;
        int stepsDown = 0;
        for (int y = box.top(); y < box.bottom(); y++) {
            for (int x = box.left(); x < box.right(); x++) {
                int level = grey.at(x, y);
                darkest = Math.min(darkest, level);
                brightest = Math.max(brightest, level);
                stepsAcross += x > box.left() && level != grey.at(x - 1, y) ? 1 : 0;
                stepsDown += y > box.top() && level != grey.at(x, y - 1) ? 1 : 0;
            }
        }
        int near = (brightest - darkest) / 12;
        int dark = 0;
        int bright = 0;
        for (int y = box.top(); y < box.bottom(); y++) {
            for (int x = box.left(); x < box.right(); x++) {
                dark += grey.at(x, y) <= darkest + near ? 1 : 0;
                bright += grey.at(x, y) >= brightest - near ? 1 : 0;
            }
        }
        int pixels = cell * cell;
        return brightest - darkest >= 3
                && Math.min(stepsAcross, stepsDown) >= pixels / 4
                && dark + bright < 0.5 * pixels;
    }
}
