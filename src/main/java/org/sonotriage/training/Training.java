package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.analysis.Batch;
import org.sonotriage.evaluation.AccuracyReport;
import org.sonotriage.evaluation.LabelledImage;
import org.sonotriage.evaluation.Refit;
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

    public void run(List<LabelledImage> images, Path out) throws IOException {
        Split whole = Split.of(images, recipe.leaveOut());
        Split split = quick ? whole.limitedTo(QUICK_IMAGES_PER_LABEL) : whole;
        Files.createDirectories(out);
        // A pack that is in use stays whole until its successor is complete.
        Path draft = Files.createTempDirectory(Files.createDirectories(work), "pack");
        try {
            PackManifest raw = trainNetworks(split, draft);
            say.accept("Calibrating on " + split.validation().size() + " other images");
            Refit refit;
            try (Pack pack = Pack.open(draft, raw, Device.AUTO)) {
                refit = Refit.of(pack, split.validation(), batch);
            }
            PackManifest manifest = refit.manifest();
            manifest.write(draft);
            String figures =
                    AccuracyReport.of(refit.outcomes(), manifest, false).text();
            Files.writeString(draft.resolve(ModelCard.FILE), ModelCard.of(recipe, manifest, quick, figures));
            say.accept("On the validation images:\n" + figures);
            PathUtils.copyDirectory(draft, out, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            PathUtils.deleteDirectory(draft);
        }
    }

    private PackManifest trainNetworks(Split split, Path draft) throws IOException {
        var trainer = new Trainer(Python.setUp(models.resolve("training"), work, say), work, device, quick, say);
        say.accept("Preparing " + split.learning().size() + " images in " + work);
        List<Sample> samples =
                batch.map(split.learning(), image -> Sample.prepare(image, recipe.cropToTissue(), work)).stream()
                        .flatMap(List::stream)
                        .toList();
        Stage detector = quick
                ? defaultDetector(draft)
                : trainer.train("detector", View.WHOLE, recipe.detector(), samples, draft);
        Stage surveyor = recipe.surveyor() == null
                ? null
                : trainer.train("surveyor", View.WHOLE, recipe.surveyor(), samples, draft);
        Stage segmenter = trainer.train("segmenter", View.CROP, recipe.segmenter(), samples, draft);
        try (Detector trained = Detector.open(draft, detector, Device.AUTO)) {
            samples = batch.map(samples, sample -> sample.withFalseMarks(trained, work));
        }
        Stage classifier = trainer.train("classifier", View.CROP, recipe.classifier(), samples, draft);
        List<String> sources = split.learning().stream()
                .map(LabelledImage::source)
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

    /** One epoch would give a detector that finds nothing, and leave the later stages untried. */
    private Stage defaultDetector(Path draft) throws IOException {
        Path shipped = models.resolve("default");
        Stage detector = PackManifest.read(shipped).detector();
        for (PackManifest.Member member : detector.members()) {
            Files.copy(
                    shipped.resolve(member.graph().file()),
                    draft.resolve(member.graph().file()));
        }
        return detector;
    }
}
