package org.sonotriage.imaging;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A network's square grid of values, laid over the window of a picture that it saw. */
public final class Grid {
    private final float[] grid;
    private final int size;
    private final Box window;

    public Grid(float[] grid, Box window) {
        this.grid = grid;
        this.size = (int) Math.sqrt(grid.length);
        this.window = window;
    }

    /** The pixels, on the picture's own grid, whose value exceeds a level. */
    public Mask above(double level, Box picture) {
        Box area = reachOfCellsAbove(level).intersection(window).intersection(picture);
        var rows = new Rows(area);
        return Mask.ofRows(area, (y, inside) -> {
            float[] values = rows.at(y);
            for (int x = 0; x < inside.length; x++) {
                inside[x] = values[x] > level;
            }
        });
    }

    public double highest() {
        return IntStream.range(0, grid.length)
                .mapToDouble(cell -> grid[cell])
                .max()
                .orElseThrow();
    }

    public double meanOver(Mask mask) {
        Box area = mask.bounds();
        var rows = new Rows(area);
        double sum = 0;
        for (Mask.Run run : mask.runs()) {
            float[] values = rows.at(run.y());
            for (int x = run.from() - area.left(); x < run.to() - area.left(); x++) {
                sum += values[x];
            }
        }
        return sum / mask.area();
    }

    /** A value between cells is no higher than they are, so most of a picture need not be looked at. */
    private Box reachOfCellsAbove(double level) {
        Box cells = Mask.where(new Box(0, 0, size, size), (x, y) -> grid[y * size + x] > level)
                .bounds()
                .grown(1);
        double across = (double) window.width() / size;
        double down = (double) window.height() / size;
        return Box.of(cells.left() * across, cells.top() * down, cells.right() * across, cells.bottom() * down)
                .moved(window.left(), window.top());
    }

    private double place(int pixel, int length) {
        return Math.max(0, Math.min(size - 1, (pixel + 0.5) / length * size - 0.5));
    }

    /** The values of an area's pixels, bilinear. Each row of the grid is stretched to its width only once. */
    final class Rows {
        private final double[] columns;
        private final float[][] stretched = new float[size][];
        private final float[] values;

        Rows(Box area) {
            values = new float[Math.max(0, area.width())];
            columns = new double[values.length];
            Arrays.setAll(columns, x -> place(area.left() + x - window.left(), window.width()));
        }

        /** From the area's left edge on, until the next call. */
        float[] at(int y) {
            double row = place(y - window.top(), window.height());
            float[] upper = stretched((int) row);
            float[] lower = stretched(Math.min((int) row + 1, size - 1));
            float share = (float) (row - (int) row);
            for (int x = 0; x < values.length; x++) {
                values[x] = upper[x] + (lower[x] - upper[x]) * share;
            }
            return values;
        }

        private float[] stretched(int row) {
            if (stretched[row] == null) {
                stretched[row] = new float[columns.length];
                for (int x = 0; x < columns.length; x++) {
                    int left = (int) columns[x];
                    float first = grid[row * size + left];
                    stretched[row][x] = first
                            + (grid[row * size + Math.min(left + 1, size - 1)] - first) * (float) (columns[x] - left);
                }
            }
            return stretched[row];
        }
    }
}
