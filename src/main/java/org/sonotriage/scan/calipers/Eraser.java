package org.sonotriage.scan.calipers;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.sonotriage.imaging.Picture;

/** Fills in whatever is thin and much brighter than its surroundings, as most views that the networks learned from had it. */
public final class Eraser {
    private static final int REACH = 2;
    private static final int DIMMEST_INK = 170;
    private static final int LEAST_CONTRAST = 80;

    private Eraser() {}

    public static Picture withoutInk(Picture grey) {
        int width = grey.width();
        var levels = new int[grey.samples().length];
        Arrays.setAll(levels, i -> grey.samples()[i] & 0xFF);
        int[] tissue = spread(spread(levels, width, Math::min), width, Math::max);
        var ink = new int[levels.length];
        Arrays.setAll(ink, i -> levels[i] > DIMMEST_INK && levels[i] - tissue[i] > LEAST_CONTRAST ? 1 : 0);
        int[] nearInk = spread(ink, width, Math::max);
        var erased = new byte[levels.length];
        for (int i = 0; i < erased.length; i++) {
            erased[i] = (byte) (nearInk[i] > 0 ? tissue[i] : levels[i]);
        }
        return new Picture(width, grey.height(), 1, erased);
    }

    /** Each value becomes the chosen one of the square around it. */
    private static int[] spread(int[] values, int width, IntBinaryOperator choose) {
        return along(along(values, 1, width, choose), width, values.length / width, choose);
    }

    private static int[] along(int[] values, int stride, int length, IntBinaryOperator choose) {
        var chosen = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            int at = i / stride % length;
            int value = values[i];
            for (int step = Math.max(-REACH, -at); step <= Math.min(REACH, length - 1 - at); step++) {
                value = choose.applyAsInt(value, values[i + step * stride]);
            }
            chosen[i] = value;
        }
        return chosen;
    }
}
