package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.Batch;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Phantom.Kind;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.testing.Run;
import org.sonotriage.training.Recalibration;

/** What a site does with its own labelled images, here simulated ones. */
class SiteValidationIT {
    private static final Path PACK = Path.of("models/default");

    @TempDir
    Path folder;

    @Test
    void theReportDrawsTheMistakesAndKeepsNamesAsText() throws IOException {
        var mass = new Phantom(Kind.IRREGULAR_MASS, 1);
        Picture scan = mass.scan();
        Mask.PixelTest inside = mass.lesion().lookup();
        var mask = new byte[scan.samples().length];
        for (int i = 0; i < mask.length; i++) {
            mask[i] = (byte) (inside.test(i % scan.width(), i / scan.width()) ? 1 : 0);
        }
        PictureFiles.writePng(scan, folder.resolve("<script>.png"));
        PictureFiles.writePng(new Picture(scan.width(), scan.height(), 1, mask), folder.resolve("mask.png"));
        PictureFiles.writePng(new Picture(64, 64, 1, new byte[64 * 64]), folder.resolve("blank.png"));
        Files.writeString(folder.resolve("damaged.png"), "not a picture");
        Path manifest = Files.writeString(folder.resolve("set.csv"), """
                image,label,mask,source
                <script>.png,benign,mask.png,<script>{notice}
                damaged.png,malignant,mask.png
                blank.png,malignant
                """);

        Run.sonotriage("evaluate", manifest, "--out", folder).finish().succeeded();

        assertThat(Files.readString(folder.resolve("report.html")))
                .containsSubsequence(
                        "<th>&lt;script&gt;{notice}",
                        "<polyline",
                        "Missed cancers: 2",
                        "damaged.png",
                        "no tissue",
                        "False alarms: 1",
                        "data:image/png",
                        "<polygon class=\"truth\"",
                        "<polygon class=\"found\"",
                        "<b>&lt;script&gt;.png")
                .containsOnlyOnce(ResultsJson.NOTICE)
                .doesNotContain("<script", "http:", "https:");
    }

    @Test
    void calibrateWritesAWorkingPackFromImagesWithoutMasks() throws IOException {
        var rows = new StringBuilder("image,label,fold\n");
        for (Kind kind : new Kind[] {Kind.CYST, Kind.IRREGULAR_MASS}) {
            byte[] png = PictureFiles.png(new Phantom(kind, 1).scan().resize(280, 220));
            for (int i = 0; i <= 40; i++) {
                Files.write(folder.resolve(kind + "-" + i + ".png"), png);
                rows.append("%s-%d.png,%s,%d\n".formatted(kind, i, kind == Kind.CYST ? "benign" : "malignant", i));
            }
        }
        Path manifest = Files.writeString(folder.resolve("set.csv"), rows);
        Path out = folder.resolve("pack");
        PackManifest before = PackManifest.read(PACK);

        Path alias = Files.createSymbolicLink(folder.resolve("alias"), PACK.toAbsolutePath());
        var batch = new Batch((done, total) -> {});
        var recalibration = new Recalibration(PACK, Device.AUTO, batch);
        assertThatThrownBy(() -> recalibration.run(List.of(), alias)).hasMessageContaining("is the source pack");
        assertThatThrownBy(() -> recalibration.run(List.of(), folder)).hasMessageContaining("exists already");
        Path learned = Files.writeString(
                folder.resolve("learned.csv"),
                rows.toString().replace("fold", "source").replaceAll(",\\d+\n", ",busi\n"));
        assertThatThrownBy(() -> recalibration.run(Manifest.read(learned), out))
                .hasMessageContaining("learned from BUSI");
        Run.sonotriage("calibrate", manifest, "--out", out).finish().succeeded();

        try (Pack pack = Pack.open(out, Device.AUTO)) {
            List<LabelledImage> images = Manifest.read(manifest);
            // The last image is a cancer, and all cancers score alike.
            assertThat(new Evaluation(pack, batch)
                            .automatic(images.subList(81, 82))
                            .get(0)
                            .result()
                            .score())
                    .isGreaterThanOrEqualTo(pack.manifest().thresholds().high());
            assertThat(pack.manifest().version()).isEqualTo(before.version() + "+recal80");
            assertThat(pack.manifest().calibration()).isNotEqualTo(before.calibration());
            assertThat(pack.manifest().thresholds().medium())
                    .isNotEqualTo(before.thresholds().medium());
            assertThat(pack.manifest().thresholds().lesion())
                    .isEqualTo(before.thresholds().lesion());
        }
        assertThat(Files.readString(out.resolve("MODEL_CARD.md")))
                .contains("refitted to 80 images", "optimistic")
                .endsWith(Files.readString(PACK.resolve("MODEL_CARD.md")));
        assertThat(PackManifest.read(PACK)).isEqualTo(before);
    }
}
