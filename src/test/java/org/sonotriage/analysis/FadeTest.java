package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;

class FadeTest {
    @ParameterizedTest
    @CsvSource({"breast-126, uclm-chvi-001", "busi-benign-370, uclm-siba-005"})
    void whereALargeBenignMassFadesIntoACancerTheCancersProbabilityIsOnTheCancer(
            String benign, String cancer, @TempDir Path folder) throws IOException {
        Picture from = read("images/" + benign + ".jpg");
        Picture to = read("images/" + cancer + ".jpg");
        List<Picture> frames = DoubleStream.of(0, 0, 0.3, 0.7, 1, 1)
                .mapToObj(share -> blend(from, to, share))
                .toList();
        Picture truth = read("masks/" + cancer + ".png");

        try (Pack pack = Pack.open(Scans.PACK, Device.CPU)) {
            ImageResult result = new Analyser(pack)
                    .analyse(Scans.write(Scans.cine(Scans.scanner(), frames), folder.resolve("fade")), false)
                    .orElseThrow();

            Mark worst = result.marks().get(0);
            assertThat(worst.probabilityOfMalignancy())
                    .isGreaterThanOrEqualTo(pack.manifest().thresholds().high());
            assertThat(worst.mask().dice(Mask.where(truth.bounds(), (x, y) -> truth.at(x, y) > 0)))
                    .isGreaterThan(0.6);
        }
    }

    private static Picture read(String name) throws IOException {
        return PictureFiles.read(RealData.manifest().resolveSibling(name))
                .grey()
                .resize(512, 448);
    }

    private static Picture blend(Picture from, Picture to, double share) {
        var levels = new byte[from.samples().length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) Math.round((from.samples()[i] & 0xFF) * (1 - share) + (to.samples()[i] & 0xFF) * share);
        }
        return new Picture(from.width(), from.height(), 1, levels);
    }
}
