package org.sonotriage.imaging;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Finds, for blocks on a grid that covers a picture, the most alike ones nearby.
 *
 * @param most blocks in a group
 * @param limit the greatest mean squared difference within a group
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BlockMatcher(float[] levels, int width, int most, float limit) {
    private static final int SIDE = BlockStack.SIDE;
    private static final int STEP = 4;
    private static final int REACH = 12;

    /** Each group is a power of two of top left corners, as indices, and starts with the block itself. */
    void forEachGroup(Consumer<int[]> action) {
        int height = levels.length / width;
        int[] lefts = grid(width);
        for (int top : grid(height)) {
            Nearest[] groups = Arrays.stream(lefts)
                    .mapToObj(left -> new Nearest(top * width + left))
                    .toArray(Nearest[]::new);
            var columns = new float[width];
            for (int y = Math.max(0, top - REACH); y <= Math.min(height - SIDE, top + REACH); y++) {
                for (int shift = -REACH; shift <= REACH; shift++) {
                    if (y != top || shift != 0) {
                        compareColumns(top, y, shift, columns);
                        offer(groups, lefts, y, shift, columns);
                    }
                }
            }
            Arrays.stream(groups).map(Nearest::corners).forEach(action);
        }
    }

    /** One pass along the row serves all its blocks, which overlap. */
    private void compareColumns(int top, int otherTop, int shift, float[] columns) {
        int own = top * width;
        int other = otherTop * width + shift;
        for (int x = Math.max(0, -shift); x < Math.min(width, width - shift); x++) {
            float sum = 0;
            for (int row = 0; row < SIDE; row++) {
                float difference = levels[own + row * width + x] - levels[other + row * width + x];
                sum += difference * difference;
            }
            columns[x] = sum;
        }
    }

    private void offer(Nearest[] groups, int[] lefts, int otherTop, int shift, float[] columns) {
        for (int i = 0; i < lefts.length; i++) {
            int otherLeft = lefts[i] + shift;
            if (otherLeft >= 0 && otherLeft <= width - SIDE) {
                float distance = 0;
                for (int x = 0; x < SIDE; x++) {
                    distance += columns[lefts[i] + x];
                }
                groups[i].offer(otherTop * width + otherLeft, distance);
            }
        }
    }

    private static int[] grid(int length) {
        return IntStream.iterate(0, at -> at < length - SIDE + STEP, at -> at + STEP)
                .map(at -> Math.min(at, length - SIDE))
                .toArray();
    }

    /** The best so far, in order. */
    private final class Nearest {
        private final int[] corners = new int[most];
        private final float[] distances = new float[most];
        private int count = 1;

        Nearest(int own) {
            corners[0] = own;
            Arrays.fill(distances, 1, most, limit * SIDE * SIDE);
        }

        void offer(int corner, float distance) {
            if (distance < distances[most - 1]) {
                count = Math.min(most, count + 1);
                int at = count - 1;
                for (; distances[at - 1] > distance; at--) {
                    distances[at] = distances[at - 1];
                    corners[at] = corners[at - 1];
                }
                distances[at] = distance;
                corners[at] = corner;
            }
        }

        int[] corners() {
            return Arrays.copyOf(corners, Integer.highestOneBit(count));
        }
    }
}
