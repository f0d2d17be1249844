package org.sonotriage.scan.calipers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.imaging.Picture;

class EraserTest {
    private static final int WIDTH = 40;

    @Test
    void aCrossGoesAndABrightBandStays() {
        var tissue = new byte[WIDTH * 30];
        Arrays.fill(tissue, (byte) 60);
        Arrays.fill(tissue, 22 * WIDTH, 28 * WIDTH, (byte) 230);
        byte[] measured = tissue.clone();
        for (int arm = -6; arm <= 6; arm++) {
            measured[10 * WIDTH + 20 + arm] = (byte) 255;
            measured[(10 + arm) * WIDTH + 20] = (byte) 255;
        }

        assertThat(Eraser.withoutInk(new Picture(WIDTH, 30, 1, measured)).samples())
                .isEqualTo(tissue);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void itIsTheOpeningNearInkAndThePictureElsewhere(long seed) {
        var random = new Random(seed);
        int[] levels = IntStream.range(0, WIDTH * WIDTH)
                .map(at -> random.nextInt(60) == 0 ? 255 : at % WIDTH * 5 + random.nextInt(60))
                .toArray();
        int[] tissue = spread(spread(levels, Math::min), Math::max);
        int[] nearInk = spread(
                IntStream.range(0, levels.length)
                        .map(at -> levels[at] > 170 && levels[at] - tissue[at] > 80 ? 1 : 0)
                        .toArray(),
                Math::max);
        var drawn = new byte[levels.length];
        var erased = new byte[levels.length];
        for (int at = 0; at < levels.length; at++) {
            drawn[at] = (byte) levels[at];
            erased[at] = (byte) (nearInk[at] > 0 ? tissue[at] : levels[at]);
        }

        assertThat(Eraser.withoutInk(new Picture(WIDTH, WIDTH, 1, drawn)).samples())
                .isEqualTo(erased)
                .isNotEqualTo(drawn);
    }

    private static int[] spread(int[] values, IntBinaryOperator choose) {
        return IntStream.range(0, values.length)
                .map(at -> IntStream.range(0, values.length)
                        .filter(near ->
                                Math.abs(near % WIDTH - at % WIDTH) <= 2 && Math.abs(near / WIDTH - at / WIDTH) <= 2)
                        .map(near -> values[near])
                        .reduce(choose)
                        .orElseThrow())
                .toArray();
    }
}
