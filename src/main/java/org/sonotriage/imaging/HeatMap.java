package org.sonotriage.imaging;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a classifier's evidence lies. It is stored with a result.
 *
 * @param cells a square grid over the window, in rows: each place's log odds of malignant
 */
public record HeatMap(Box window, List<Float> cells) {
    private static final double STRONG_LOG_ODDS = 6;
    private static final double STRONGEST_TINT = 0.55;

    public static HeatMap of(float[] cells, Box window) {
        return new HeatMap(
                window,
                IntStream.range(0, cells.length)
                        .mapToObj(i -> Math.round(cells[i] * 100) / 100f)
                        .toList());
    }

    public HeatMap moved(int right, int down) {
        return new HeatMap(window.moved(right, down), cells);
    }

    /** Where it lies once a picture of this height is turned upside down. */
    public HeatMap flipped(int height) {
        int side = (int) Math.sqrt(cells.size());
        return new HeatMap(
                window.flipped(height),
                IntStream.range(0, cells.size())
                        .mapToObj(i -> cells.get((side - 1 - i / side) * side + i % side))
                        .toList());
    }

    /** Its window of a grey picture, tinted red where the evidence is for malignant and blue where it is against. */
    public Picture over(Picture grey, int side) {
        Picture view = grey.crop(window).resize(side, side);
        Grid.Rows rows = new Grid(values(), view.bounds()).new Rows(view.bounds());
        var rgb = new byte[3 * side * side];
        for (int y = 0, at = 0; y < side; y++) {
            float[] evidence = rows.at(y);
            for (int x = 0; x < side; x++, at += 3) {
                double tint = STRONGEST_TINT * Math.min(1, Math.abs(evidence[x]) / STRONG_LOG_ODDS);
                double level = view.at(x, y) * (1 - tint);
                Arrays.fill(rgb, at, at + 3, (byte) (int) level);
                rgb[at + (evidence[x] > 0 ? 0 : 2)] = (byte) (int) (level + 255 * tint);
            }
        }
        return new Picture(side, side, 3, rgb);
    }

    private float[] values() {
        var values = new float[cells.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = cells.get(i);
        }
        return values;
    }
}
