package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Member;
import org.sonotriage.inference.PackManifest.Stage;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.inference.PackManifest.TrainingData;
import org.sonotriage.inference.PackManifest.View;

/**
 * Trains the stages in order, each in all rounds side by side, so that a later stage can learn from the mistakes that
 * earlier ones make on pictures they never saw.
 *
 * @param lender the default pack, from which comes whatever the recipe leaves out
 */
record Stages(Recipe recipe, Path lender, PackManifest lent, Trainer trainer, Batch batch, Consumer<String> say) {
    private static final int BORROWED_VIEWS = 8;
    private static final int QUICK_VIEWS = 2;

    /** With the view that it takes unless the recipe gives another. */
    private enum Role {
        DETECTOR(View.WHOLE),
        SURVEYOR(View.WHOLE),
        SEGMENTER(View.CROP),
        CLASSIFIER(View.CROP);

        private final View usual;

        Role(View usual) {
            this.usual = usual;
        }
    }

    /** A pack that is not yet calibrated. */
    record Trained(Path folder, PackManifest manifest) {}

    Map<Split, Trained> train(Plan plan, Path scratch) throws IOException {
        List<Draft> drafts = prepare(plan, scratch);
        Member encoder = encoder(drafts, scratch);
        // One epoch would give a detector that finds nothing, and leave the later stages untried.
        train(Role.DETECTOR, trainer.quick() ? null : recipe.detector(), lent.detector(), encoder, drafts);
        train(Role.SURVEYOR, recipe.surveyor(), null, encoder, drafts);
        train(Role.SEGMENTER, recipe.segmenter(), lent.segmenter(), encoder, drafts);
        train(Role.CLASSIFIER, recipe.classifier(), lent.classifier(), encoder, drafts);
        joinFolds(plan, drafts);
        return drafts.stream()
                .collect(Collectors.toMap(
                        Draft::round,
                        draft -> new Trained(
                                draft.folder(),
                                manifest(draft, encoder, plan.validation().size()))));
    }

    /** The folds' segmenters are trained anyway, and outlines gain from their mean. */
    private void joinFolds(Plan plan, List<Draft> drafts) throws IOException {
        Recipe.Stage segmenter = recipe.segmenter();
        if (segmenter != null && Boolean.TRUE.equals(segmenter.withFolds())) {
            for (Draft other : drafts.subList(1, drafts.size())) {
                if (plan.folds().contains(other.round())) {
                    drafts.getFirst().join("segmenter", other);
                }
            }
        }
    }

    private List<Draft> prepare(Plan plan, Path scratch) throws IOException {
        List<LabelledImage> images = plan.shipped().learning();
        List<Set<LabelledImage>> learners = plan.rounds().stream()
                .map(round -> Set.copyOf(round.learning()))
                .toList();
        say.accept("Preparing " + images.size() + " images in " + trainer.work());
        List<List<Sample>> prepared = batch.map(images, image -> {
            List<Integer> unseenBy = IntStream.range(0, learners.size())
                    .filter(round -> !learners.get(round).contains(image))
                    .boxed()
                    .toList();
            return Sample.prepare(image, unseenBy, recipe.cropToTissue(), trainer.work());
        });
        List<Draft> drafts = new ArrayList<>();
        for (Split round : plan.rounds()) {
            int number = drafts.size();
            List<Sample> samples = prepared.stream()
                    .flatMap(List::stream)
                    .filter(sample -> !sample.unseenBy().contains(number))
                    .toList();
            drafts.add(new Draft(
                    round, samples, Files.createDirectory(scratch.resolve("round-" + number)), new TreeMap<>()));
        }
        return drafts;
    }

    /** It learns nothing, so all rounds have the same. A quick run has the default's, as its detector needs. */
    private @Nullable Member encoder(List<Draft> drafts, Path scratch) throws IOException {
        Recipe.Encoder own = trainer.quick() ? null : recipe.encoder();
        Member encoder = trainer.quick() || recipe.borrows() || recipe.hasHeads() ? lent.encoder() : null;
        if (own != null) {
            List<Sample> samples = drafts.getFirst().samples();
            encoder = trainer.train("encoder", View.WHOLE, own.asStage(), samples, Trainer.Earlier.NOTHING, scratch)
                    .members()
                    .getFirst();
        }
        for (Draft draft : drafts) {
            draft.copy(Stream.ofNullable(encoder).toList(), own == null ? lender : scratch);
        }
        return encoder;
    }

    private void train(
            Role role,
            Recipe.@Nullable Stage own,
            @Nullable Stage borrowed,
            @Nullable Member encoder,
            List<Draft> drafts)
            throws IOException {
        String name = role.name().toLowerCase(Locale.ROOT);
        if (own != null) {
            say.accept("Training the " + name + (drafts.size() > 1 ? ", in " + drafts.size() + " rounds" : ""));
            Trainer.Earlier earlier = earlier(encoder, drafts);
            new Batch((_, _) -> {}, trainer.atOnce()).map(drafts, draft -> {
                List<Sample> samples = role == Role.CLASSIFIER ? forClassifier(own, draft, encoder) : draft.samples();
                draft.stages().put(name, trainer.train(name, role.usual, own, samples, earlier, draft.folder()));
                return draft;
            });
        } else if (borrowed != null) {
            for (Draft draft : drafts) {
                draft.copy(borrowed.members(), lender);
                draft.stages().put(name, borrowed);
            }
        }
    }

    private Trainer.Earlier earlier(@Nullable Member encoder, List<Draft> drafts) throws IOException {
        if (encoder == null || !recipe.hasHeads()) {
            return Trainer.Earlier.NOTHING;
        }
        List<Map<String, String>> rounds = new ArrayList<>();
        for (Draft draft : drafts) {
            Map<String, String> graphs = new TreeMap<>();
            for (var stage : draft.stages().entrySet()) {
                graphs.put(
                        stage.getKey(), trainer.offer(stage.getValue().members().getFirst(), draft.folder()));
            }
            rounds.add(graphs);
        }
        Recipe.Encoder own = recipe.encoder();
        int views = trainer.quick() ? QUICK_VIEWS : own == null ? BORROWED_VIEWS : own.views();
        return new Trainer.Earlier(
                new Trainer.Encoder(trainer.offer(encoder, drafts.getFirst().folder()), views), rounds);
    }

    /** A head finds its own false candidates. */
    private List<Sample> forClassifier(Recipe.Stage stage, Draft draft, @Nullable Member encoder) throws IOException {
        List<Sample> samples = draft.samples();
        if (!Boolean.FALSE.equals(stage.falseMarks())
                && !stage.networks().stream().allMatch(Recipe.Network::isHead)) {
            try (Pack pack = Pack.openDetector(draft.folder(), manifest(draft, encoder, 0), trainer.device())) {
                samples = batch.map(samples, sample -> sample.withFalseMarks(pack.detector(), trainer.work()));
            }
        }
        return stage.isFiltered()
                ? batch.map(samples, sample -> sample.filteredCrops(stage, trainer.work())).stream()
                        .flatMap(List::stream)
                        .toList()
                : samples;
    }

    private PackManifest manifest(Draft draft, @Nullable Member encoder, int validationImages) {
        List<LabelledImage> learned = draft.round().learning();
        List<String> sources = Stream.concat(
                        learned.stream().map(LabelledImage::source),
                        recipe.borrows() ? lent.trainingData().sources().stream() : Stream.empty())
                .filter(source -> !source.isEmpty())
                .distinct()
                .sorted()
                .toList();
        return new PackManifest(
                PackManifest.FORMAT_VERSION,
                recipe.name(),
                trainer.quick() ? "quick" : recipe.version(),
                encoder,
                draft.stages().getOrDefault("detector", lent.detector()),
                draft.stages().get("surveyor"),
                draft.stages().getOrDefault("segmenter", lent.segmenter()),
                draft.stages().getOrDefault("classifier", lent.classifier()),
                recipe.uncalibrated(),
                new Thresholds(recipe.proposalThreshold(), 0.5, 0.5, 0.5),
                new TrainingData(sources, learned.size(), validationImages));
    }
}
