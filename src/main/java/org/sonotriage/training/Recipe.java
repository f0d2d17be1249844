package org.sonotriage.training;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.View;
import org.sonotriage.inference.Preparation;
import org.sonotriage.inference.Refinement;

/**
 * Every choice that goes into a pack; docs/training.md explains each. A detector, segmenter or classifier that it
 * leaves out is the default pack's.
 *
 * @param crossValidate whether it is calibrated on rounds that leave out each fold and each source, and so learns from all images
 * @param variants by name, other values for its networks' options
 */
public record Recipe(
        String name,
        String version,
        Set<String> leaveOut,
        boolean cropToTissue,
        double proposalThreshold,
        @Nullable Double fading,
        @Nullable Double trustedFrom,
        @Nullable Boolean crossValidate,
        @Nullable Encoder encoder,
        @Nullable Stage detector,
        @Nullable Stage surveyor,
        @Nullable Stage segmenter,
        @Nullable Stage classifier,
        @Nullable Map<String, Map<String, Object>> variants) {
    /** What a pack would refuse is refused now, and not after hours of training. */
    public Recipe {
        PackManifest.requireAll("name, version and leaveOut", name, version, leaveOut);
        PackManifest.requireName(name, version);
        var _ = new Calibration(1, 0, fading, trustedFrom);
        if (Stream.of(detector, surveyor, segmenter, classifier).allMatch(Objects::isNull)) {
            throw new IllegalArgumentException("a detector, surveyor, segmenter or classifier must be given");
        }
        if (encoder != null && Stream.of(detector, segmenter, classifier).anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException(
                    "the default pack's stages need its own encoder: with another, give a detector, a segmenter and a classifier");
        }
        if (Stream.of(detector, surveyor).anyMatch(stage -> stage != null && stage.view != null)) {
            throw new IllegalArgumentException("the detector and the surveyor see the whole picture, and take no view");
        }
        if (Stream.of(detector, surveyor, classifier).anyMatch(stage -> stage != null && stage.withFolds != null)) {
            throw new IllegalArgumentException("only a segmenter takes withFolds");
        }
        if (classifier != null && classifier.view == View.WHOLE) {
            throw new IllegalArgumentException(
                    "a classifier judges one lesion, and takes the view CROP, PROPOSAL or BOX");
        }
        if (Stream.of(detector, surveyor, segmenter).anyMatch(stage -> stage != null && stage.isFiltered())) {
            throw new IllegalArgumentException("only a classifier can be trained with a filter in its preparation");
        }
    }

    /**
     * The frozen network whose tokens the heads take.
     *
     * @param views how many altered views of each picture they learn from
     */
    public record Encoder(String backbone, int size, int views) {
        public Encoder {
            PackManifest.requireAll("the encoder's backbone", backbone);
            if (views < 1) {
                throw new IllegalArgumentException("the encoder needs at least one view");
            }
        }

        Stage asStage() {
            var frozen = new Network("encoder", backbone, 0, 1, 0, null, null, null, null, null);
            return new Stage(null, size, null, 1, null, null, null, null, null, true, null, List.of(frozen));
        }
    }

    /**
     * The networks of one stage, whose outputs are averaged.
     *
     * @param falseMarks whether a classifier also learns from the detector's mistakes; it does if absent
     * @param integers whether a CPU computes the large matrix products in 8 bits
     * @param withFolds whether a segmenter is averaged with those that cross-validation trained without each fold
     */
    public record Stage(
            @Nullable View view,
            int size,
            @Nullable Integer paperSize,
            double context,
            @Nullable List<Preparation> preparation,
            @Nullable String heatMap,
            @Nullable Refinement refinement,
            @Nullable Integer surroundings,
            @Nullable Boolean falseMarks,
            @Nullable Boolean integers,
            @Nullable Boolean withFolds,
            List<Network> networks) {
        public Stage {
            PackManifest.requireAll("a stage's networks", networks);
            List<Preparation> steps = Objects.requireNonNullElse(preparation, List.of(Preparation.RESIZE));
            PackManifest.Stage.requireSound(size, context, steps, networks);
            PackManifest.Stage.requireSound(Objects.requireNonNullElse(paperSize, size), context, steps, networks);
            if (steps.size() > 1 && view != null && view != View.CROP) {
                throw new IllegalArgumentException("a stage with a filter in its preparation needs the view CROP");
            }
        }

        List<Preparation> steps() {
            return Objects.requireNonNullElse(preparation, List.of(Preparation.RESIZE));
        }

        boolean isFiltered() {
            return steps().size() > 1;
        }

        private Stage with(int newSize, UnaryOperator<Network> change) {
            List<Network> changed = networks.stream().map(change).toList();
            return new Stage(
                    view,
                    newSize,
                    paperSize,
                    context,
                    preparation,
                    heatMap,
                    refinement,
                    surroundings,
                    falseMarks,
                    integers,
                    withFolds,
                    changed);
        }
    }

    /**
     * One network to train.
     *
     * @param otherScanners the share of its views that imitate other scanners; none if absent
     * @param continues an earlier round of training, whose weights it starts from
     * @param pretrained false for a backbone that has no published weights
     * @param options of its architecture, which the trainer checks
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Network(
            String architecture,
            String backbone,
            int epochs,
            int batch,
            double learningRate,
            @Nullable Double otherScanners,
            @Nullable Network continues,
            @Nullable Boolean pretrained,
            @Nullable Map<String, Object> options,
            @Nullable Paper paper) {
        public Network {
            PackManifest.requireAll("a network's architecture and backbone", architecture, backbone);
            if (otherScanners != null && !(0 <= otherScanners && otherScanners <= 1)) {
                throw new IllegalArgumentException("otherScanners is a share, from 0 to 1");
            }
            if (continues != null
                    && !(continues.architecture.equals(architecture) && continues.backbone.equals(backbone))) {
                throw new IllegalArgumentException("a network continues only one of its own architecture and backbone");
            }
        }

        boolean isHead() {
            return backbone.equals("encoder");
        }

        /** Only what decides its weights. */
        Network asJob(boolean quick) {
            return new Network(
                    architecture,
                    backbone,
                    quick ? Math.min(1, epochs) : epochs,
                    batch,
                    learningRate,
                    otherScanners,
                    quick ? null : continues,
                    pretrained,
                    options,
                    null);
        }

        private Network asPublished() {
            return paper == null
                    ? this
                    : new Network(
                            architecture,
                            paper.backbone,
                            paper.epochs,
                            batch,
                            paper.learningRate,
                            otherScanners,
                            null,
                            null,
                            options,
                            null);
        }

        private Network with(Map<String, Object> values) {
            if (options == null) {
                return this;
            }
            Map<String, Object> changed = new LinkedHashMap<>(options);
            changed.replaceAll(values::getOrDefault);
            return new Network(
                    architecture,
                    backbone,
                    epochs,
                    batch,
                    learningRate,
                    otherScanners,
                    continues,
                    pretrained,
                    changed,
                    paper);
        }
    }

    /** A network at the size that its paper gave it, which needs a GPU. */
    public record Paper(String backbone, int epochs, double learningRate) {
        public Paper {
            PackManifest.requireAll("the paper's backbone", backbone);
        }
    }

    boolean isCrossValidated() {
        return Boolean.TRUE.equals(crossValidate);
    }

    boolean borrows() {
        return Stream.of(detector, segmenter, classifier).anyMatch(Objects::isNull);
    }

    boolean hasHeads() {
        return networks().anyMatch(Network::isHead);
    }

    private Stream<Network> networks() {
        return Stream.of(detector, surveyor, segmenter, classifier)
                .filter(Objects::nonNull)
                .flatMap(stage -> stage.networks.stream());
    }

    Calibration uncalibrated() {
        return new Calibration(1, 0, fading, trustedFrom);
    }

    public Recipe asPublished() {
        return with(
                name + " full",
                stage -> stage.with(Objects.requireNonNullElse(stage.paperSize, stage.size), Network::asPublished));
    }

    public Recipe variant(String variant) {
        Map<String, Map<String, Object>> known = Objects.requireNonNullElse(variants, Map.of());
        Map<String, Object> values = known.get(variant);
        if (values == null) {
            throw new Mistake(name + " has no variant '" + variant + "': it has " + new TreeSet<>(known.keySet()));
        }
        Set<String> unknown = new TreeSet<>(values.keySet());
        networks()
                .map(Network::options)
                .filter(Objects::nonNull)
                .forEach(options -> unknown.removeAll(options.keySet()));
        if (!unknown.isEmpty()) {
            throw new Mistake("the variant " + variant + " sets " + unknown + ", which no network has in its options");
        }
        return with(name + " " + variant, stage -> stage.with(stage.size, network -> network.with(values)));
    }

    private Recipe with(String newName, UnaryOperator<Stage> change) {
        return new Recipe(
                newName,
                version,
                leaveOut,
                cropToTissue,
                proposalThreshold,
                fading,
                trustedFrom,
                crossValidate,
                encoder,
                detector == null ? null : change.apply(detector),
                surveyor == null ? null : change.apply(surveyor),
                segmenter == null ? null : change.apply(segmenter),
                classifier == null ? null : change.apply(classifier),
                variants);
    }

    /** Takes a file, or the name of one in the folder. */
    public static Recipe read(String recipe, Path folder) throws IOException {
        Path file = Files.isRegularFile(Path.of(recipe)) ? Path.of(recipe) : folder.resolve(recipe + ".yaml");
        if (!Files.isRegularFile(file)) {
            try (Stream<Path> known = Files.list(folder)) {
                throw new Mistake("there is no recipe '" + recipe + "': choose from "
                        + known.map(each -> each.getFileName().toString().replace(".yaml", ""))
                                .sorted()
                                .toList());
            }
        }
        try {
            return YAMLMapper.builder()
                    .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
                    .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                    .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .build()
                    .readValue(file.toFile(), Recipe.class);
        } catch (JacksonException e) {
            throw new Mistake(file + " is not valid: " + PackManifest.explain(e), e);
        }
    }
}
