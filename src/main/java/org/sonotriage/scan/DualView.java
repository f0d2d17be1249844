package org.sonotriage.scan;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** Splits two pictures that stand side by side, or one above the other, at the seam or gap between them. */
final class DualView {
    /** A seam steps this many times more than neighbouring columns of one picture do. */
    private static final double SEAM = 2.2;

    /** Tissue lies in layers, so between rows only the leap from deep tissue to the next picture's skin counts. */
    private static final double SEAM_BETWEEN_ROWS = 7;

    /** A line drawn over one picture has the same tissue on both sides; across a seam it differs this much more. */
    private static final double UNRELATED = 1.35;

    private static final int BESIDE = 3;
    private static final int LEAST_WIDTH = 280;
    private static final double LEAST_STEP = 1.5;

    private final IntBinaryOperator levels;
    private final Box area;

    private DualView(IntBinaryOperator levels, Box area) {
        this.levels = levels;
        this.area = area;
    }

    static List<Box> split(Picture grey, Box area) {
        List<Box> sideBySide = new DualView(grey::at, area).halves(SEAM);
        return sideBySide.size() > 1
                ? sideBySide
                : new DualView((y, x) -> grey.at(x, y), area.transposed())
                        .halves(SEAM_BETWEEN_ROWS).stream().map(Box::transposed).toList();
    }

    private List<Box> halves(double seam) {
        if (area.width() < LEAST_WIDTH) {
            return List.of(area);
        }
        int middle = (area.left() + area.right()) / 2;
        int reach = area.width() / 12;
        double usual = usualStep(1);
        int[] seams = IntStream.range(middle - reach, middle + reach)
                .filter(x -> step(x - 1, x) > seam * usual)
                .toArray();
        if (seams.length == 0) {
            return List.of(area);
        }
        int end = seams[0];
        int start = seams[seams.length - 1];
        boolean even = Math.abs((end - area.left()) - (area.right() - start)) < area.width() / 10;
        int distance = start - end + 2 * BESIDE;
        boolean gap = start - end > 2 * BESIDE
                && IntStream.range(end + BESIDE, start - BESIDE)
                                .filter(x -> step(x, x + 1) == 0)
                                .count()
                        > (start - end - 2 * BESIDE) / 2;
        boolean unrelated = gap || step(end - BESIDE, start + BESIDE) > UNRELATED * usualStep(distance);
        return even && unrelated
                ? List.of(
                        new Box(area.left(), area.top(), end, area.bottom()),
                        new Box(start, area.top(), area.right(), area.bottom()))
                : List.of(area);
    }

    private double usualStep(int distance) {
        double[] steps = IntStream.iterate(
                        area.left() + area.width() / 3, x -> x + distance < area.right() - area.width() / 6, x -> x + 5)
                .mapToDouble(x -> step(x, x + distance))
                .sorted()
                .toArray();
        return Math.max(LEAST_STEP, steps[steps.length * 2 / 3]);
    }

    /** The difference that most rows reach, so that a caliper or a box's edge does not count. */
    private double step(int first, int second) {
        var counts = new int[256];
        for (int row = area.top(); row < area.bottom(); row++) {
            counts[Math.abs(levels.applyAsInt(first, row) - levels.applyAsInt(second, row))]++;
        }
        // The mean of the middle half.
        int from = area.height() / 4;
        int to = area.height() * 3 / 4;
        double sum = 0;
        for (int step = 0, rank = 0; rank < to; rank += counts[step++]) {
            sum += step * Math.max(0, Math.min(to, rank + counts[step]) - Math.max(from, rank));
        }
        return sum / Math.max(1, to - from);
    }
}
