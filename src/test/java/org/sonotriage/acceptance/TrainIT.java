package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

class TrainIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void simulateASet() throws IOException {
        Files.writeString(folder.resolve("test.png"), "would stop the run, if it were opened");
        List<String> rows =
                new ArrayList<>(List.of("image,mask,label,fold,source", "test.png,test.png,malignant,0,BUSI"));
        for (int i = 0; i < 18; i++) {
            var phantom = new Phantom(List.of(Phantom.Kind.values()).get(i % 3), i);
            Picture scan = phantom.scan();
            PictureFiles.writePng(scan, folder.resolve(i + ".png"));
            PictureFiles.writePng(phantom.lesion().picture(scan.bounds()), folder.resolve(i + "-mask.png"));
            rows.add("%d.png,%1$d-mask.png,%s,1,BUSI"
                    .formatted(i, List.of("normal", "benign", "malignant").get(i % 3)));
        }
        Files.write(folder.resolve("set.csv"), rows);
    }

    @Test
    void aVariantIsMeasuredAloneAndComparedOnTheImagesThatItHeldBack() throws IOException {
        Path pack = folder.resolve("sobel");
        Run.sonotriage("train", "dbu-net", "--variant", "sobel", "--quick", "--data", folder.resolve("set.csv"))
                .with("--out", pack, "--work", folder.resolve("work"))
                .env("SONOTRIAGE_PYTHON", Peers.python())
                .finish()
                .succeeded();
        Path out = folder.resolve("compared");
        Run.sonotriage("evaluate", folder.resolve("set.csv"), "--out", out, "--pack", pack, "--against", pack)
                .with("--validation-of", "dbu-net", "--source", "busi", "--no-detector")
                .finish()
                .succeeded();

        assertThat(out.resolve("images.csv")).content().hasLineCount(1 + 3);
        assertThat(Results.json(out.resolve("metrics.json")).get("mode").asText())
                .isEqualTo("WITHOUT_DETECTOR");
        assertThat(out.resolve("comparison.md")).content().contains("dbu-net sobel quick", "+0.000 (+0.000 to +0.000)");
        assertThat(PackManifest.read(pack).trainingData().sources()).contains("BrEaST");
        assertThat(PackManifest.read(pack).thresholds())
                .as("a borrowed classifier is not calibrated on a source that it learned from")
                .isEqualTo(PackManifest.read(Scans.PACK).thresholds());
    }

    @ParameterizedTest
    @CsvSource({
        "default, true, true",
        "cnn-vit-caf, true, true",
        "dbu-net, true, false",
        "filtered-vit, false, true",
        "ica-fusion, true, true",
        "bm3d-fusion, false, true"
    })
    void aQuickRunGivesAPackThatAnalysesAndNeverOpensFoldZero(
            String recipe, boolean ownSegmenter, boolean ownClassifier) throws IOException {
        Path pack = folder.resolve(recipe);
        Run.sonotriage("train", recipe, "--quick", "--data", folder.resolve("set.csv"))
                .with("--out", pack, "--work", folder.resolve("work"))
                .env("SONOTRIAGE_PYTHON", Peers.python())
                .finish()
                .succeeded();

        assertThat(pack.resolve("MODEL_CARD.md")).content().contains("A quick run", "15 images", "Simulated studies");
        PackManifest trained = PackManifest.read(pack);
        PackManifest shipped = PackManifest.read(Scans.PACK);
        assertThat(!trained.segmenter().equals(shipped.segmenter())).isEqualTo(ownSegmenter);
        assertThat(!trained.classifier().equals(shipped.classifier())).isEqualTo(ownClassifier);
        Path out = folder.resolve(recipe + "-out");
        Results results = Results.analyze(folder.resolve("2.png"), out, "--pack", pack, "--assume-breast");
        assertThat(results.json().get("pack").asText()).isEqualTo(recipe + " quick");
        assertThat(results.image("2.png").get("lesions")).isNotEmpty();
        // 640 x 503 of picture, the caption, and below it any heat map.
        assertThat(PictureFiles.read(out.resolve("overlays/2.png")).height() > 800)
                .isEqualTo(recipe.equals("bm3d-fusion"));
    }
}
