package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.Batch;
import org.sonotriage.evaluation.AccuracyReport;
import org.sonotriage.evaluation.calibration.Refit;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.inference.Detector;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Stage;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.inference.PackManifest.TrainingData;
import org.sonotriage.inference.PackManifest.View;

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
        return Split.of(images, recipe.leaveOut()).validation();
    }

    public void run(List<LabelledImage> images, Path out) throws IOException {
        Split whole = Split.of(images, recipe.leaveOut());
        Split split = quick ? whole.limitedTo(QUICK_IMAGES_PER_LABEL) : whole;
        PackManifest shipped = PackManifest.read(models.resolve("default"));
        if (!quick && recipe.classifier() == null) {
            requireUnseen(split, shipped.trainingData());
        }
        // Calibration comes last, and a device that it cannot use must not cost the hours before.
        Detector.open(models.resolve("default"), shipped.detector(), device).close();
        Files.createDirectories(out);
        // A pack that is in use stays whole until its successor is complete.
        Path draft = Files.createTempDirectory(Files.createDirectories(work), "pack");
        try {
            PackManifest raw = trainNetworks(split, shipped, draft);
            say.accept("Calibrating on " + split.validation().size() + " other images");
            Refit refit;
            try (Pack pack = Pack.open(draft, raw, device)) {
                refit = Refit.of(pack, split.validation(), batch);
            }
            PackManifest manifest = refit.manifest();
            manifest.write(draft);
            String figures = AccuracyReport.of(
                            Selection.of(split.validation()), refit.outcomes(), manifest, Evaluation.Mode.AUTOMATIC)
                    .textWithoutNames();
            Files.writeString(draft.resolve(ModelCard.FILE), ModelCard.of(recipe, manifest, quick, figures));
            say.accept("On the validation images:\n" + figures);
            PathUtils.copyDirectory(draft, out, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            PathUtils.deleteDirectory(draft);
        }
    }

    /** A borrowed classifier scores its own training images too well, which would set MEDIUM too high. */
    private static void requireUnseen(Split split, TrainingData seen) {
        boolean sameSplit =
                split.learning().size() == seen.images() && split.validation().size() == seen.validationImages();
        if (!sameSplit
                && split.validation().stream()
                        .anyMatch(image -> image.source().isEmpty()
                                || seen.sources().stream().anyMatch(image::isFrom))) {
            throw new Mistake(
                    "this recipe takes the default pack's classifier, which learned from " + seen.sources()
                            + " and cannot be calibrated on another split of them: use other images and name their source in the manifest, or add a classifier to the recipe");
        }
    }

    private PackManifest trainNetworks(Split split, PackManifest shipped, Path draft) throws IOException {
        var trainer = new Trainer(Python.setUp(models.resolve("training"), work, say), work, device, quick, say);
        say.accept("Preparing " + split.learning().size() + " images in " + work);
        List<Sample> samples =
                batch.map(split.learning(), image -> Sample.prepare(image, recipe.cropToTissue(), work)).stream()
                        .flatMap(List::stream)
                        .toList();
        // One epoch would give a detector that finds nothing, and leave the later stages untried.
        Stage detector = quick || recipe.detector() == null
                ? copied(shipped.detector(), draft)
                : trainer.train("detector", View.WHOLE, recipe.detector(), samples, draft);
        Stage surveyor = recipe.surveyor() == null
                ? null
                : trainer.train("surveyor", View.WHOLE, recipe.surveyor(), samples, draft);
        Stage segmenter = recipe.segmenter() == null
                ? copied(shipped.segmenter(), draft)
                : trainer.train("segmenter", View.CROP, recipe.segmenter(), samples, draft);
        Recipe.Stage judge = recipe.classifier();
        Stage classifier = judge == null
                ? copied(shipped.classifier(), draft)
                : trainer.train("classifier", View.CROP, judge, forClassifier(judge, samples, detector, draft), draft);
        boolean borrows =
                Stream.of(recipe.detector(), recipe.segmenter(), judge).anyMatch(Objects::isNull);
        List<String> sources = Stream.concat(
                        split.learning().stream().map(LabelledImage::source),
                        borrows ? shipped.trainingData().sources().stream() : Stream.empty())
                .filter(source -> !source.isEmpty())
                .distinct()
                .sorted()
                .toList();
        return new PackManifest(
                PackManifest.FORMAT_VERSION,
                recipe.name(),
                quick ? "quick" : recipe.version(),
                detector,
                surveyor,
                segmenter,
                classifier,
                Calibration.NONE.fadingBy(recipe.fading()),
                new Thresholds(recipe.proposalThreshold(), 0.5, 0.5, 0.5),
                new TrainingData(
                        sources, split.learning().size(), split.validation().size()));
    }

    private List<Sample> forClassifier(Recipe.Stage stage, List<Sample> pictures, Stage detector, Path draft)
            throws IOException {
        List<Sample> samples = pictures;
        if (!Boolean.FALSE.equals(stage.falseMarks())) {
            try (Detector trained = Detector.open(draft, detector, device)) {
                samples = batch.map(samples, sample -> sample.withFalseMarks(trained, work));
            }
        }
        return stage.isFiltered()
                ? batch.map(samples, sample -> sample.filteredCrops(stage, work)).stream()
                        .flatMap(List::stream)
                        .toList()
                : samples;
    }

    private Stage copied(Stage shipped, Path draft) throws IOException {
        for (PackManifest.Member member : shipped.members()) {
            for (PackManifest.Graph graph : member.graphs()) {
                Files.copy(models.resolve("default").resolve(graph.file()), draft.resolve(graph.file()));
            }
        }
        return shipped;
    }
}
