package org.sonotriage.imaging;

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
        return Mask.where(window.intersection(picture), (x, y) -> at(x, y) > level);
    }

    public double meanOver(Mask mask) {
        return mask.mean(this::at);
    }

    public double at(int x, int y) {
        double column = inGrid((x + 0.5 - window.left()) / window.width());
        double row = inGrid((y + 0.5 - window.top()) / window.height());
        int above = (int) row;
        double upper = along(above, column);
        return upper + (along(Math.min(above + 1, size - 1), column) - upper) * (row - above);
    }

    private double inGrid(double fraction) {
        return Math.max(0, Math.min(size - 1, fraction * size - 0.5));
    }

    private double along(int row, double column) {
        int left = (int) column;
        float first = grid[row * size + left];
        return first + (grid[row * size + Math.min(left + 1, size - 1)] - first) * (column - left);
    }
}
