package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;

class TrainIT {
    @Test
    void aQuickRunGivesAPackThatAnalysesAndNeverOpensFoldZero(@TempDir Path folder) throws IOException {
        String python = Peers.python();
        Files.writeString(folder.resolve("test.png"), "would stop the run, if it were opened");
        List<String> rows = new ArrayList<>(List.of("image,mask,label,fold", "test.png,test.png,malignant,0"));
        for (int i = 0; i < 18; i++) {
            var phantom = new Phantom(List.of(Phantom.Kind.values()).get(i % 3), i);
            Picture scan = phantom.scan();
            Mask.PixelTest lesion = phantom.lesion().lookup();
            var mask = new byte[scan.samples().length];
            for (int at = 0; at < mask.length; at++) {
                mask[at] = (byte) (lesion.test(at % scan.width(), at / scan.width()) ? 255 : 0);
            }
            PictureFiles.writePng(scan, folder.resolve(i + ".png"));
            PictureFiles.writePng(new Picture(scan.width(), scan.height(), 1, mask), folder.resolve(i + "-mask.png"));
            rows.add("%d.png,%1$d-mask.png,%s,1"
                    .formatted(i, List.of("normal", "benign", "malignant").get(i % 3)));
        }
        Path pack = folder.resolve("pack");

        Run.sonotriage(
                        "train",
                        "default",
                        "--quick",
                        "--data",
                        Files.write(folder.resolve("set.csv"), rows),
                        "--out",
                        pack,
                        "--work",
                        folder.resolve("work"))
                .env("SONOTRIAGE_PYTHON", python)
                .finish()
                .succeeded();

        assertThat(pack.resolve("MODEL_CARD.md")).content().contains("A quick run", "15 images", "Simulated studies");
        Results results =
                Results.analyze(folder.resolve("2.png"), folder.resolve("out"), "--pack", pack, "--assume-breast");
        assertThat(results.json().get("pack").asText()).isEqualTo("default quick");
        assertThat(results.image("2.png").get("lesions")).isNotEmpty();
    }
}
