package org.sonotriage.evaluation;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.evaluation.datasets.Caveat;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.evaluation.metrics.Evaluation.Mode;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest;

/** What was measured, what was left out, and whatever else would make the figures mislead. */
public record Scope(int listed, int measured, List<Caveat> caveats) {
    /** With fewer groups of a kind, resampling them says little of other patients. */
    private static final int FEW_GROUPS = 10;

    private static final int MOST_FILES_NAMED = 3;

    public static Scope of(Selection selection, List<Outcome> outcomes, PackManifest pack, Mode mode) {
        return new Scope(
                selection.listed().size(),
                outcomes.size(),
                Stream.of(
                                givenOutlines(outcomes, mode).stream(),
                                learnedFrom(
                                        selection.images(), pack.trainingData().sources()),
                                notAnalysed(outcomes).stream(),
                                masks(outcomes),
                                Stream.of(Label.values()).flatMap(label -> tooFew(outcomes, label).stream()),
                                selection.leftOut().stream())
                        .flatMap(Function.identity())
                        .toList());
    }

    public String headline() {
        return "Measured on " + measured + " of the " + listed + " images listed.";
    }

    public String text() {
        return lines(caveat -> caveat.text() + firstFiles(caveat.files()));
    }

    String textWithoutNames() {
        return lines(Caveat::text);
    }

    private String lines(Function<Caveat, String> line) {
        return headline() + "\n\n"
                + caveats.stream()
                        .map(caveat -> "- " + line.apply(caveat) + "\n")
                        .collect(Collectors.joining());
    }

    private static String firstFiles(List<String> files) {
        return files.stream()
                        .limit(MOST_FILES_NAMED)
                        .map(file -> "\n    " + file)
                        .collect(Collectors.joining())
                + (files.size() > MOST_FILES_NAMED ? "\n    and " + (files.size() - MOST_FILES_NAMED) + " more" : "");
    }

    private static Optional<Caveat> givenOutlines(List<Outcome> outcomes, Mode mode) {
        return Caveat.about(
                mode == Mode.TRUE_OUTLINES ? outcomes.size() : 0,
                "judged by the true outlines: only the classifier is tested, so no lesion is overlooked and no normal image is marked");
    }

    private static Stream<Caveat> learnedFrom(List<LabelledImage> images, List<String> sources) {
        Map<Boolean, List<LabelledImage>> inTestFold = images.stream()
                .filter(image -> sources.stream().anyMatch(image::isFrom))
                .collect(Collectors.partitioningBy(image -> Objects.equals(image.fold(), 0)));
        return Stream.of(
                        trainedOn(
                                inTestFold.getOrDefault(false, List.of()),
                                sources,
                                "not in fold 0: it may have been fitted to these very images, so the figures flatter it"),
                        trainedOn(
                                inTestFold.getOrDefault(true, List.of()),
                                sources,
                                "in fold 0, which training leaves out: expect worse figures at another hospital"),
                        Caveat.about(
                                (int) images.stream()
                                        .filter(image -> image.source().isEmpty())
                                        .count(),
                                "of no stated source: the figures hold only if the pack was not trained on them. Its sources are "
                                        + sources))
                .flatMap(Optional::stream);
    }

    private static Optional<Caveat> trainedOn(List<LabelledImage> images, List<String> sources, String meaning) {
        String names = sources.stream()
                .filter(source -> images.stream().anyMatch(image -> image.isFrom(source)))
                .collect(Collectors.joining(", "));
        return Caveat.about(images.size(), "from the pack's own training sources (" + names + "), " + meaning);
    }

    private static Optional<Caveat> notAnalysed(List<Outcome> outcomes) {
        List<Outcome> lost =
                outcomes.stream().filter(each -> !each.result().isAnalysed()).toList();
        String kinds = Stream.of(Label.values())
                .map(label -> lost.stream().filter(each -> each.is(label)).count() + " " + label.word())
                .collect(Collectors.joining(", "));
        return Caveat.naming(
                lost.stream()
                        .map(each -> each.truth().image() + ": " + each.result().reason())
                        .toList(),
                "not analysed (" + kinds
                        + "): a cancer counts as missed and a lesion as not outlined, and the others' scores are left out");
    }

    private static Stream<Caveat> masks(List<Outcome> outcomes) {
        return Stream.of(
                        Caveat.naming(
                                outcomes.stream()
                                        .map(Outcome::maskFault)
                                        .filter(Objects::nonNull)
                                        .toList(),
                                "with a mask that cannot be used: left out of the figures on outlines only"),
                        Caveat.about(
                                (int) outcomes.stream()
                                        .filter(each -> !each.is(Label.NORMAL)
                                                && each.truth().mask() == null)
                                        .count(),
                                "with a lesion and no mask: left out of the figures on outlines only"))
                .flatMap(Optional::stream);
    }

    private static Optional<Caveat> tooFew(List<Outcome> outcomes, Label label) {
        List<Outcome> scored =
                Outcome.scored(outcomes).stream().filter(each -> each.is(label)).toList();
        int groups = Outcome.byGroup(scored).size();
        if (groups == 0) {
            return Optional.of(new Caveat(
                    "No " + label.word()
                            + " image was scored: figures that need one are left out, and no simulated study has one.",
                    0,
                    List.of()));
        }
        return Caveat.about(
                groups < FEW_GROUPS ? scored.size() : 0,
                "labelled " + label.word() + ", from fewer than " + FEW_GROUPS
                        + " patients (groups): the intervals are too narrow");
    }
}
