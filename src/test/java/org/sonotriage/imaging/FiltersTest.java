package org.sonotriage.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Scans;

class FiltersTest {
    @TempDir
    Path folder;

    @Test
    void bm3dComesWithinHalfADecibelOfItsAuthorsPackage() throws IOException {
        var trial = DenoisingTrial.of(Scans.MASS.crop(new Box(150, 100, 310, 228)), 20, folder);

        assertThat(trial.ours()).isGreaterThan(trial.noisy() + 3).isGreaterThan(trial.theirs() - 0.5);
    }

    @Property(seed = "21", tries = 30)
    void bm3dLeavesAnEvenPictureOfAnySizeAsItIs(
            @ForAll @IntRange(min = 1, max = 40) int width,
            @ForAll @IntRange(min = 1, max = 40) int height,
            @ForAll byte level) {
        var even = new byte[width * height];
        Arrays.fill(even, level);

        assertThat(Bm3d.denoise(new Picture(width, height, 1, even), 25).samples())
                .isEqualTo(even);
    }

    @Test
    void otsusThresholdsAreThoseOfScikitImage() throws IOException {
        for (Picture picture : List.of(Scans.MASS, Scans.CYST)) {
            PictureFiles.writePng(picture, folder.resolve("picture.png"));
            String theirs = Peers.script("peer_filters", "otsu", folder.resolve("picture.png"))
                    .output();

            assertThat(Arrays.toString(levelsOf(picture).otsu(4))).isEqualTo(theirs.strip());
        }
    }

    @Test
    void otsuSeparatesThreeClustersAndCopesWithOneLevel() {
        var clusters = new Picture(6, 1, 1, new byte[] {10, 12, 60, 62, 120, 122});

        assertThat(levelsOf(clusters).otsu(3)).containsExactly(12, 62);
        assertThat(levelsOf(new Picture(2, 1, 1, new byte[2])).otsu(4))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aHeatMapIsRedForMalignantAndBlueForBenign() {
        Picture tinted = HeatMap.of(new float[] {9, -9, 9, -9}, new Box(0, 0, 40, 40))
                .over(new Picture(40, 40, 1, new byte[1600]), 20);

        assertThat(List.of(tinted.at(0, 5, 0), tinted.at(0, 5, 2), tinted.at(19, 5, 0), tinted.at(19, 5, 2)))
                .containsExactly(140, 0, 0, 140);
    }

    private static Levels levelsOf(Picture picture) {
        return new Levels(picture, Mask.where(picture.bounds(), (x, y) -> true));
    }
}
