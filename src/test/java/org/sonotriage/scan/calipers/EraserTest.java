package org.sonotriage.scan.calipers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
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
}
