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

    /** 1 for each cell that is. */
    private final int[][] speckled;

    Texture(Picture grey, Box area) {
        this.grey = grey;
        this.area = area;
        cell = Math.max(5, Math.min(grey.width(), grey.height()) / CELLS_ACROSS);
        grid = new Box(0, 0, area.width() / cell, area.height() / cell);
        speckled = new int[grid.height()][grid.width()];
        for (int row = 0; row < speckled.length; row++) {
            for (int column = 0; column < grid.width(); column++) {
                speckled[row][column] = isSpeckled(column, row) ? 1 : 0;
            }
        }
    }

    /** The cells amid speckle. A stray letter may pass for speckle; a patch of them does not. */
    Mask denseCells() {
        return Mask.where(grid, (x, y) -> {
            Box around = new Box(x, y, x + 1, y + 1).grown(NEIGHBOURHOOD).intersection(grid);
            int count = 0;
            for (int row = around.top(); row < around.bottom(); row++) {
                for (int column = around.left(); column < around.right(); column++) {
                    count += speckled[row][column];
                }
            }
            return speckled[y][x] == 1 && count >= DENSE * around.area();
        });
    }

    Box inPixels(Box cells) {
        return new Box(
                area.left() + cells.left() * cell,
                area.top() + cells.top() * cell,
                area.left() + cells.right() * cell,
                area.top() + cells.bottom() * cell);
    }

    /** It counts by sign bits: on speckle, a branch would be mispredicted half of the time. */
    private boolean isSpeckled(int column, int row) {
        byte[] levels = grey.samples();
        int width = grey.width();
        int corner = (area.top() + row * cell) * width + area.left() + column * cell;
        int darkest = 255;
        int brightest = 0;
        int stepsAcross = 0;
        int stepsDown = 0;
        for (int start = corner, above = 0; start < corner + cell * width; start += width, above = width) {
            int before = levels[start] & 0xFF;
            for (int at = start; at < start + cell; at++) {
                int level = levels[at] & 0xFF;
                darkest = Math.min(darkest, level);
                brightest = Math.max(brightest, level);
                stepsAcross += -(level ^ before) >>> 31;
                stepsDown += -(level ^ (levels[at - above] & 0xFF)) >>> 31;
                before = level;
            }
        }
        int pixels = cell * cell;
        if (brightest - darkest < 3 || Math.min(stepsAcross, stepsDown) < pixels / 4) {
            return false;
        }
        int near = (brightest - darkest) / 12;
        int between = 0;
        for (int start = corner; start < corner + cell * width; start += width) {
            for (int at = start; at < start + cell; at++) {
                int level = levels[at] & 0xFF;
                between += ((darkest + near - level) & (level - brightest + near)) >>> 31;
            }
        }
        return between > 0.5 * pixels;
    }
}
