package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.calibration.Refit;
import org.sonotriage.evaluation.calibration.Seen;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.metrics.Accuracy;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.training.Stages.Trained;

/**
 * From a recipe and labelled images to a pack.
 *
 * @param models the folder that holds the default pack and the Python toolkit
 * @param work where prepared images, checkpoints and Python are kept between runs
 */
public record Training(
        Recipe recipe, Path models, Path work, Device device, boolean quick, Batch batch, Consumer<String> say) {
    private static final int QUICK_IMAGES_PER_LABEL = 8;

    /** Those that a recipe keeps from its networks, to calibrate on. */
    public static List<LabelledImage> validationImages(Recipe recipe, List<LabelledImage> images) {
        Mistake.unless(
                !recipe.isCrossValidated(),
                recipe.name() + " holds no image back: its model card has the cross-validation");
        return Plan.holdingBack(images, recipe.leaveOut()).validation();
    }

    public void run(List<LabelledImage> images, Path out) throws IOException {
        Plan plan = quick
                ? Plan.holdingBack(images, recipe.leaveOut()).limitedTo(QUICK_IMAGES_PER_LABEL)
                : recipe.isCrossValidated()
                        ? Plan.crossValidating(images, recipe.leaveOut())
                        : Plan.holdingBack(images, recipe.leaveOut());
        Path lender = models.resolve("default");
        PackManifest lent = PackManifest.read(lender);
        // Calibration comes last, and a device that it cannot use must not cost the hours before.
        Pack.openDetector(lender, lent, device).close();
        Files.createDirectories(out);
        // A pack that is in use stays whole until its successor is complete.
        Path scratch = Files.createTempDirectory(Files.createDirectories(work), "pack");
        try {
            Python python = Python.setUp(models.resolve("training"), work, say);
            var trainer = new Trainer(
                    python,
                    work,
                    device,
                    quick,
                    Math.min(batch.threads(), plan.rounds().size()));
            Map<Split, Trained> packs = new Stages(recipe, lender, lent, trainer, batch, say).train(plan, scratch);
            Trained shipped = Objects.requireNonNull(packs.get(plan.shipped()));
            calibrate(plan, packs, shipped, lent);
            PathUtils.copyDirectory(shipped.folder(), out, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    private void calibrate(Plan plan, Map<Split, Trained> packs, Trained shipped, PackManifest lent)
            throws IOException {
        say.accept("Calibrating on " + plan.validation().size() + " images, each by networks that never saw it");
        List<Seen> seen = new ArrayList<>();
        for (Split fold : plan.folds()) {
            seen.addAll(tryOut(fold, packs));
        }
        Map<String, List<Seen>> elsewhere = new LinkedHashMap<>();
        for (Split source : plan.sources()) {
            elsewhere.put(source.name(), tryOut(source, packs));
        }
        Refit refit = hasSeenClassifier(plan, lent)
                ? Refit.keeping(shipped.manifest().calibrated(lent.calibration(), lent.thresholds()), seen, batch)
                : Refit.of(shipped.manifest(), seen, elsewhere.values(), batch);
        PackManifest manifest = refit.manifest();
        manifest.write(shipped.folder());
        Map<String, Accuracy> bySource = new LinkedHashMap<>();
        for (var source : elsewhere.entrySet()) {
            bySource.put(
                    source.getKey(),
                    Accuracy.of(batch.map(source.getValue(), each -> each.outcome(manifest)), manifest.thresholds()));
        }
        String figures = ModelCard.validation(recipe, manifest, refit.outcomes(), bySource);
        Files.writeString(shipped.folder().resolve(ModelCard.FILE), ModelCard.of(recipe, manifest, quick, figures));
        say.accept("On the validation images:\n" + figures);
    }

    private List<Seen> tryOut(Split round, Map<Split, Trained> packs) throws IOException {
        Trained trained = Objects.requireNonNull(packs.get(round));
        try (Pack pack = Pack.open(trained.folder(), trained.manifest(), device)) {
            return batch.map(round.validation(), image -> Seen.by(pack, image));
        }
    }

    /** A borrowed classifier scores its own training images too well, which would set MEDIUM too high. */
    private boolean hasSeenClassifier(Plan plan, PackManifest lent) {
        return recipe.classifier() == null
                && plan.validation().stream()
                        .anyMatch(image -> image.source().isEmpty()
                                || lent.trainingData().sources().stream().anyMatch(image::isFrom));
    }
}
