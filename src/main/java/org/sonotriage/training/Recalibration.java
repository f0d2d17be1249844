package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.AccuracyReport;
import org.sonotriage.evaluation.calibration.Refit;
import org.sonotriage.evaluation.calibration.Seen;
import org.sonotriage.evaluation.calibration.SiteThresholds;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.evaluation.datasets.StudyTable;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.TrainingData;

/** From a pack and a site's labelled images, or its studies with their outcomes, to a new pack with the same networks. */
public record Recalibration(Path source, Device device, Batch batch) {
    private static final int LONGEST_VERSION = 16;

    /** Returns what it added to the model card. */
    public String run(Selection selection, Path out) throws IOException {
        List<LabelledImage> images = selection.images();
        requireNew(out);
        Refit.requireEnough(images, "clean, different");
        PackManifest before = PackManifest.read(source);
        for (String learned : before.trainingData().sources()) {
            if (images.stream().anyMatch(image -> image.isFrom(learned))) {
                throw new Mistake("the pack learned from " + learned
                        + ", whose cancers would score too high: calibrate on other images");
            }
        }
        Refit refit;
        try (Pack pack = Pack.open(source, before, device)) {
            refit = Refit.of(before, batch.map(images, image -> Seen.by(pack, image)), List.of(), batch);
        }
        refit.requireSafe();
        PackManifest after = renamed(
                refit.manifest(),
                images.size(),
                new TrainingData(
                        before.trainingData().sources(), before.trainingData().images(), images.size()));
        String section = ModelCard.recalibration(
                before,
                after,
                AccuracyReport.of(selection, refit.outcomes(), after, Evaluation.Mode.AUTOMATIC)
                        .textWithoutNames());
        write(after, section, Files.createDirectories(out));
        return section;
    }

    /** Sets the thresholds alone. HIGH is the site's own choice, where it has made one. */
    public String run(Path studies, Optional<Double> high, Optional<Integer> highPercent, Path out) throws IOException {
        requireNew(out);
        PackManifest before = PackManifest.read(source);
        StudyTable table = StudyTable.read(studies, before);
        PackManifest fitted = before.with(SiteThresholds.fit(table, before.thresholds()))
                .movedTo(Optional.empty(), high, highPercent);
        PackManifest after = renamed(fitted, table.studies().size(), before.trainingData());
        String section = ModelCard.thresholds(before, after, table);
        write(after, section, Files.createDirectories(out));
        return section;
    }

    private void requireNew(Path out) throws IOException {
        if (out.toFile().getCanonicalFile().toPath().startsWith(source.toRealPath())) {
            throw new Mistake(out + " is the source pack or lies in it: give --out a new folder");
        }
        if (Files.exists(out) && !(Files.isDirectory(out) && PathUtils.isEmptyDirectory(out))) {
            throw new Mistake(out + " exists already: give --out a new folder");
        }
    }

    private void write(PackManifest manifest, String section, Path out) throws IOException {
        try (var files = Files.newDirectoryStream(source, Files::isRegularFile)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (!Set.of(PackManifest.FILE, ModelCard.FILE).contains(name)) {
                    Files.copy(file, out.resolve(name));
                }
            }
        }
        Path card = source.resolve(ModelCard.FILE);
        Files.writeString(
                out.resolve(ModelCard.FILE),
                ModelCard.above(Files.exists(card) ? Files.readString(card) : "", section));
        // Last, so that a folder left half written is no pack.
        manifest.write(out);
    }

    private static PackManifest renamed(PackManifest pack, int cases, TrainingData data) {
        String suffix = "+recal" + cases;
        String base = pack.version().replaceFirst("\\+recal\\d+$", "");
        return pack.with(base.substring(0, Math.min(base.length(), LONGEST_VERSION - suffix.length())) + suffix, data);
    }
}
