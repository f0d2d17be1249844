package org.sonotriage.inference.text;

import java.util.ArrayList;
import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/**
 * A sharp edge that runs down the picture, as each side of a letter's stem does. Tissue has few: the beam's width
 * blurs it sideways.
 *
 * @param contrast its mean step in level, as a multiple of the least that stands out from this picture's speckle
 */
record Stroke(Box box, double contrast) {
    private static final int LEAST_HEIGHT = 3;
    private static final int LEAST_STEP = 30;

    /** A step of this size counts however coarse the speckle is. */
    private static final int SURE_STEP = 64;

    private static final int STEP_OVER_SPECKLE = 6;

    static List<Stroke> in(Picture picture) {
        int least = leastStep(picture);
        List<Edge> edges = new ArrayList<>();
        var steps = new int[picture.width()];
        var above = new Edge[picture.width()];
        var here = new Edge[picture.width()];
        for (int y = 0; y < picture.height(); y++) {
            stepsAcross(picture, y, steps);
            for (int x = 1; x < steps.length - 1; x++) {
                here[x] = null;
                if (isCrest(steps, x, least)) {
                    here[x] = continued(above, x, y, steps[x] > 0, edges);
                    here[x].add(x, y, Math.abs(steps[x]));
                }
            }
            Edge[] spare = above;
            above = here;
            here = spare;
        }
        return edges.stream()
                .filter(edge -> edge.box.height() >= LEAST_HEIGHT)
                .map(edge -> new Stroke(edge.box, (double) edge.steps / edge.box.height() / least))
                .toList();
    }

    double weight() {
        return contrast * box.height();
    }

    private static boolean isCrest(int[] steps, int x, int least) {
        int step = steps[x];
        return (step >= least && step >= steps[x - 1] && step > steps[x + 1])
                || (step <= -least && step <= steps[x - 1] && step < steps[x + 1]);
    }

    private static Edge continued(Edge[] above, int x, int y, boolean rising, List<Edge> edges) {
        for (int near = x - 1; near <= x + 1; near++) {
            if (above[near] != null && above[near].rising == rising && above[near].box.bottom() == y) {
                return above[near];
            }
        }
        edges.add(new Edge(rising, new Box(x, y, x + 1, y + 1)));
        return edges.getLast();
    }

    /** In the channel that changes most, since coloured text may be just as bright as the tissue under it. */
    private static void stepsAcross(Picture picture, int y, int[] steps) {
        byte[] samples = picture.samples();
        int channels = picture.channels();
        int start = y * steps.length * channels;
        if (channels == 1) {
            for (int x = 1; x < steps.length - 1; x++) {
                steps[x] = step(samples, start + x, 1);
            }
            return;
        }
        for (int x = 1; x < steps.length - 1; x++) {
            int red = step(samples, start + 3 * x, 3);
            int green = step(samples, start + 3 * x + 1, 3);
            int blue = step(samples, start + 3 * x + 2, 3);
            int most = Math.max(red, Math.max(green, blue));
            int least = Math.min(red, Math.min(green, blue));
            // By the sign bit: on speckle, a branch would be mispredicted half of the time.
            steps[x] = most + ((least - most) & ((most + least) >> 31));
        }
    }

    private static int step(byte[] samples, int at, int reach) {
        return (samples[at + reach] & 0xFF) - (samples[at - reach] & 0xFF);
    }

    /** From the median step, with flat ground left out. */
    private static int leastStep(Picture picture) {
        var counts = new int[256];
        var steps = new int[picture.width()];
        int textured = 0;
        for (int y = 0; y < picture.height(); y += 8) {
            stepsAcross(picture, y, steps);
            for (int step : steps) {
                counts[Math.abs(step)]++;
                textured += step == 0 ? 0 : 1;
            }
        }
        int median = 0;
        for (int below = 0; below < textured / 2; below += counts[median]) {
            median++;
        }
        return Math.clamp((long) STEP_OVER_SPECKLE * median, LEAST_STEP, SURE_STEP);
    }

    /** A stroke that is still being followed, one pixel a row. */
    private static final class Edge {
        final boolean rising;
        Box box;
        int steps;

        Edge(boolean rising, Box box) {
            this.rising = rising;
            this.box = box;
        }

        void add(int x, int y, int step) {
            box = box.joined(new Box(x, y, x + 1, y + 1));
            steps += step;
        }
    }
}
