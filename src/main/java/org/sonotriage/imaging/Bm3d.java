package org.sonotriage.imaging;

import java.util.Arrays;

/**
 * Block matching and 3D filtering (Dabov, Foi, Katkovnik and Egiazarian, 2007): alike blocks are stacked, and the stack
 * is shrunk in a transform domain, first by a threshold and then by a Wiener filter that the first estimate guides.
 */
public final class Bm3d {
    private static final int SIDE = BlockStack.SIDE;
    private static final float THRESHOLD_IN_DEVIATIONS = 2.7f;

    /** A Kaiser window with beta 2, which hides the blocks' borders. */
    private static final float[] TAPER = {0.4387f, 0.6813f, 0.8768f, 0.9858f, 0.9858f, 0.8768f, 0.6813f, 0.4387f};

    /** Shrinks a stack's coefficients, and returns the weight of its estimate. */
    private interface Shrinkage {
        float apply(BlockStack stack, int[] corners);
    }

    private final float[] noisy;
    private final int width;
    private final float deviation;

    private Bm3d(float[] noisy, int width, float deviation) {
        this.noisy = noisy;
        this.width = width;
        this.deviation = deviation;
    }

    /** For a grey picture whose noise has this standard deviation, in levels. One smaller than a block stays as it is. */
    public static Picture denoise(Picture grey, double deviation) {
        if (Math.min(grey.width(), grey.height()) < SIDE) {
            return grey;
        }
        var levels = new float[grey.samples().length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = grey.samples()[i] & 0xFF;
        }
        var filter = new Bm3d(levels, grey.width(), (float) deviation);
        float[] estimate = filter.wiener(filter.thresholded());
        var samples = new byte[levels.length];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) Math.clamp(Math.round(estimate[i]), 0, 255);
        }
        return new Picture(grey.width(), grey.height(), 1, samples);
    }

    private float[] thresholded() {
        return estimate(new BlockMatcher(noisy, width, 16, 2500), (stack, corners) -> {
            float[] values = stack.values();
            int kept = 1;
            // The first is the mean, which a dark stack must keep too.
            for (int i = 1; i < stack.length(); i++) {
                boolean strong = Math.abs(values[i]) > THRESHOLD_IN_DEVIATIONS * deviation;
                values[i] = strong ? values[i] : 0;
                kept += strong ? 1 : 0;
            }
            return 1f / kept;
        });
    }

    private float[] wiener(float[] basic) {
        var guide = new BlockStack();
        return estimate(new BlockMatcher(basic, width, BlockStack.MOST, 400), (stack, corners) -> {
            guide.transform(basic, width, corners);
            float[] values = stack.values();
            float[] expected = guide.values();
            float energy = 1;
            for (int i = 1; i < stack.length(); i++) {
                float signal = expected[i] * expected[i];
                float gain = signal / (signal + deviation * deviation);
                values[i] *= gain;
                energy += gain * gain;
            }
            return 1 / energy;
        });
    }

    private float[] estimate(BlockMatcher matcher, Shrinkage shrinkage) {
        var sums = new float[noisy.length];
        var weights = new float[noisy.length];
        var stack = new BlockStack();
        matcher.forEachGroup(corners -> {
            stack.transform(noisy, width, corners);
            float weight = shrinkage.apply(stack, corners);
            stack.invert();
            addUp(stack.values(), corners, weight, sums, weights);
        });
        float[] estimate = Arrays.copyOf(sums, sums.length);
        for (int i = 0; i < estimate.length; i++) {
            estimate[i] /= weights[i];
        }
        return estimate;
    }

    private void addUp(float[] blocks, int[] corners, float weight, float[] sums, float[] weights) {
        int next = 0;
        for (int corner : corners) {
            for (int y = 0; y < SIDE; y++) {
                float rowWeight = weight * TAPER[y];
                for (int x = 0; x < SIDE; x++) {
                    sums[corner + y * width + x] += rowWeight * TAPER[x] * blocks[next++];
                    weights[corner + y * width + x] += rowWeight * TAPER[x];
                }
            }
        }
    }
}
