package org.sonotriage.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.evaluation.metrics.Accuracy;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.testing.Alteration;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;

/**
 * That a score comes from the tissue, on the clean images of fold 0. {@code -Dpack=DIR} and {@code -Dmanifest=FILE}
 * name another pack, and other images to take all of.
 */
class RobustnessBenchmark {
    private static final Batch BATCH = new Batch((_, _) -> {});

    @TempDir
    Path folder;

    @Test
    void noAlterationMovesTheResultsMuch() throws IOException {
        String manifest = System.getProperty("manifest");
        List<LabelledImage> all = manifest == null ? RealData.testFold() : Manifest.read(Path.of(manifest));
        List<LabelledImage> lesions =
                all.stream().filter(image -> image.label() != Label.NORMAL).toList();
        var softly = new SoftAssertions();
        try (Pack pack = Pack.open(Path.of(System.getProperty("pack", Scans.PACK.toString())), Device.CPU)) {
            var evaluation = new Evaluation(pack, BATCH);
            List<Outcome> before = evaluation.networksOnly(all);
            double auc = report(Alteration.NONE, before, pack);
            for (Alteration alteration : EnumSet.range(Alteration.HALF_RESOLUTION, Alteration.SEPIA)) {
                softly.assertThat(report(alteration, evaluation.networksOnly(altered(lesions, alteration)), pack))
                        .as("AUC with %s", alteration)
                        .isGreaterThanOrEqualTo(auc - 0.03);
            }

            List<Outcome> unmarked = before.stream()
                    .filter(each -> Collections.disjoint(each.truth().flags(), Set.of("calipers", "text")))
                    .toList();
            List<Outcome> drawn = evaluation.networksOnly(
                    altered(unmarked.stream().map(Outcome::truth).toList(), Alteration.CALIPERS_AND_TEXT));
            double change = IntStream.range(0, drawn.size())
                    .mapToDouble(i -> Math.abs(score(drawn.get(i)) - score(unmarked.get(i))))
                    .average()
                    .orElseThrow();
            System.out.printf(
                    "Calipers and text on %d images: scores change by %.4f on average; normals marked %.3f, then %.3f%n",
                    drawn.size(), change, normalsMarked(unmarked), normalsMarked(drawn));
            softly.assertThat(change).as("mean change in score").isLessThanOrEqualTo(0.03);
            softly.assertThat(normalsMarked(drawn))
                    .as("normals marked")
                    .isLessThanOrEqualTo(normalsMarked(unmarked) + 0.03);
        }
        softly.assertAll();
    }

    /** Returns the AUC. */
    private static double report(Alteration alteration, List<Outcome> outcomes, Pack pack) {
        var figures = Accuracy.of(outcomes, pack.manifest().thresholds()).figures();
        System.out.printf(
                "%s: AUC %s, Dice %s, unfamiliar %s%n",
                alteration, figures.get("auc"), figures.get("dice"), figures.get("unfamiliar"));
        return figures.get("auc").value();
    }

    private static double score(Outcome outcome) {
        return Objects.requireNonNullElse(outcome.result().score(), 0.0);
    }

    private static double normalsMarked(List<Outcome> outcomes) {
        return outcomes.stream()
                .filter(each -> each.truth().label() == Label.NORMAL)
                .mapToInt(each -> each.result().marks().isEmpty() ? 0 : 1)
                .average()
                .orElseThrow();
    }

    private List<LabelledImage> altered(List<LabelledImage> images, Alteration alteration) throws IOException {
        return BATCH.map(images, image -> {
            Picture grey = image.picture().grey();
            Mask outlines = image.outlines().stream().reduce(Mask.EMPTY, Mask::union);
            Box lesion = outlines.area() > 0 ? outlines.bounds() : anywhere(grey, image);
            Picture picture = alteration.apply(grey, lesion);
            Path file = folder.resolve(image.image().getFileName() + ".png");
            Path mask = image.mask() == null ? null : folder.resolve(file.getFileName() + "-mask.png");
            PictureFiles.writePng(picture, file);
            if (mask != null) {
                Picture field = PictureFiles.read(image.mask()).crop(alteration.field(grey, lesion));
                PictureFiles.writePng(nearest(field, picture.width(), picture.height()), mask);
            }
            return new LabelledImage(file, mask, image.label(), "", image.group(), null, Set.of(), null);
        });
    }

    /** Where a sonographer might have measured something. */
    private static Box anywhere(Picture picture, LabelledImage image) {
        var random = new Random(image.image().getFileName().toString().hashCode());
        double x = random.nextDouble(0.15, 0.6) * picture.width();
        double y = random.nextDouble(0.1, 0.4) * picture.height();
        double width = random.nextDouble(0.1, 0.3) * picture.width();
        return Box.of(x, y, x + width, y + 0.6 * width);
    }

    private static Picture nearest(Picture mask, int width, int height) {
        var levels = new byte[width * height];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) mask.at(i % width * mask.width() / width, i / width * mask.height() / height, 0);
        }
        return new Picture(width, height, 1, levels);
    }
}
