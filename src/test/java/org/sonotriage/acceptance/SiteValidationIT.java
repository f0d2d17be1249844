package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Phantom.Kind;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.testing.Results;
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
    void theReportBeginsWithWhatItMeasuredAndWhatItLeftOut() throws IOException {
        for (int i = 1; i <= 5; i++) {
            var mass = new Phantom(Kind.IRREGULAR_MASS, i);
            Picture scan = mass.scan();
            PictureFiles.writePng(scan, folder.resolve(i + ".png"));
            PictureFiles.writePng(mass.lesion().picture(scan.bounds()), folder.resolve(i + "-mask.png"));
        }
        PictureFiles.writePng(new Picture(64, 64, 1, new byte[64 * 64]), folder.resolve("small.png"));
        Files.writeString(folder.resolve("damaged.png"), "not a picture");
        Files.copy(folder.resolve("5.png"), folder.resolve("copy.png"));
        Path manifest = Files.writeString(folder.resolve("set.csv"), """
                image,label,mask,source,group,flags
                1.png,malignant,1-mask.png,bus_uclm,Smith
                1.png,malignant,1-mask.png,bus_uclm,Smith
                2.png,malignant,small.png,bus_uclm,Smith
                3.png,malignant,damaged.png,Ours,Jones
                4.png,benign,,Ours,Brown,needle
                5.png,benign,,Ours,Green
                copy.png,malignant,,Ours,Green
                damaged.png,benign,,Broken,White
                """);
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(out.resolve("comparison.md"), "of an earlier run");

        String printed = Run.sonotriage("evaluate", manifest, "--out", out)
                .finish()
                .succeeded()
                .output();

        for (String report : List.of(printed, Files.readString(out.resolve("report.html")))) {
            assertThat(report)
                    .containsSubsequence(
                            "4 of the 8 images listed",
                            "own training sources (BUS-UCLM), not in fold 0",
                            "1 image not analysed",
                            "damaged.png",
                            "2 images with a mask that cannot be used",
                            "small.png is 64 x 64",
                            "1 image left out for the flags needle",
                            "2 images left out since one picture has two labels",
                            "copy.png",
                            "1 image left out as a repeat",
                            "Examination AUC",
                            "Lesions outlined",
                            "Smith",
                            "Dice");
        }
        JsonNode metrics = Results.json(out.resolve("metrics.json"));
        assertThat(metrics.fieldNames()).toIterable().containsSubsequence("scope", "examinations", "overall");
        assertThat(metrics.at("/overall/figures").has("auc")).isFalse();
        assertThat(metrics.at("/overall/figures/lesionsOutlined/value").asDouble())
                .isEqualTo(1);
        assertThat(metrics.toString()).doesNotContain("Smith", ".png");
        assertThat(out.resolve("comparison.md")).doesNotExist();

        assertThat(Run.sonotriage("evaluate", manifest, "--out", out, "--true-outlines")
                        .finish()
                        .succeeded()
                        .output())
                .contains(
                        "1 of the 8 images listed",
                        "3 images left out for want of a true outline",
                        "given the true outlines");
        Run nothingRead = Run.sonotriage("evaluate", manifest, "--out", out, "--source", "broken")
                .finish();
        assertThat(nothingRead.exitCode()).isOne();
        assertThat(nothingRead.output()).contains("no image could be analysed");
    }

    @Test
    void calibrateWritesAWorkingPackFromImagesWithoutMasks() throws IOException {
        var rows = new StringBuilder("mask,image,label,fold\n");
        for (Kind kind : new Kind[] {Kind.CYST, Kind.IRREGULAR_MASS}) {
            byte[] png = PictureFiles.png(new Phantom(kind, 1).scan().resize(280, 220));
            for (int i = 0; i <= 40; i++) {
                // The same picture, in files that differ: a plain copy would count once.
                Files.write(folder.resolve(kind + "-" + i + ".png"), Arrays.copyOf(png, png.length + i));
                rows.append("%s,%s-%d.png,%s,%d\n"
                        .formatted(i == 1 ? "set.csv" : "", kind, i, kind == Kind.CYST ? "benign" : "malignant", i));
            }
        }
        Path manifest = Files.writeString(folder.resolve("set.csv"), rows);
        Path out = folder.resolve("pack");
        PackManifest before = PackManifest.read(PACK);

        Path alias = Files.createSymbolicLink(folder.resolve("alias"), PACK.toAbsolutePath());
        var batch = new Batch((_, _) -> {});
        var recalibration = new Recalibration(PACK, Device.AUTO, batch);
        assertThatThrownBy(() -> recalibration.run(Selection.of(List.of()), alias))
                .hasMessageContaining("is the source pack");
        assertThatThrownBy(() -> recalibration.run(Selection.of(List.of()), folder))
                .hasMessageContaining("exists already");
        Path learned = Files.writeString(
                folder.resolve("learned.csv"),
                rows.toString().replace("fold", "source").replaceAll(",\\d+\n", ",busi\n"));
        assertThatThrownBy(() -> recalibration.run(Selection.of(Manifest.read(learned)), out))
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
                .contains(
                        "refitted to 80 images",
                        "optimistic",
                        "2 images with a mask that cannot be used",
                        "2 images left out for being in a group of fold 0")
                .doesNotContain(folder.toString())
                .endsWith(Files.readString(PACK.resolve("MODEL_CARD.md")));
        assertThat(PackManifest.read(PACK)).isEqualTo(before);
    }
}
