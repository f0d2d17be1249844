package org.sonotriage.evaluation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Mark.Sighting;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Screen;

/** The worst few of one kind of mistake, out of {@code total}. */
public record WorstCases(String title, String meaning, int total, List<Case> shown) {
    private static final int MOST_SHOWN = 12;
    private static final double POOR_DICE = 0.5;
    private static final int LONGEST_SIDE = 360;

    /** One that was not analysed has no drawing: its tissue area is unknown, and the rest may name the patient. */
    public record Case(String file, String facts, @Nullable Drawing drawing) {}

    /** On the frame's pixel grid. Outlines are SVG point lists. */
    public record Drawing(Box extent, List<Tile> tiles, List<String> truth, List<String> found) {}

    /** One pane, as a PNG in Base64. */
    public record Tile(Box box, String png) {}

    static List<WorstCases> of(List<Outcome> outcomes, Thresholds thresholds) throws IOException {
        Predicate<Outcome> raised = each -> each.score() >= thresholds.medium();
        Predicate<Outcome> cancer = each -> each.is(Label.MALIGNANT);
        List<WorstCases> kinds = new ArrayList<>(List.of(
                of(
                        "Missed cancers",
                        "Malignant images below MEDIUM or not analysed. The analysed ones come first, by lowest score.",
                        outcomes.stream()
                                .filter(cancer.and(raised.negate()))
                                .sorted(Comparator.comparing(
                                                (Outcome each) -> !each.result().isAnalysed())
                                        .thenComparingDouble(Outcome::score))),
                of(
                        "False alarms",
                        "Benign and normal images at MEDIUM or above, highest score first.",
                        outcomes.stream()
                                .filter(cancer.negate().and(raised))
                                .sorted(Comparator.comparingDouble(Outcome::score)
                                        .reversed()))));
        if (outcomes.stream().anyMatch(each -> each.dice() != null)) {
            kinds.add(of(
                    "Poor outlines",
                    "Analysed images with a mask and a Dice below " + POOR_DICE + ", lowest first.",
                    outcomes.stream()
                            .filter(each -> each.result().isAnalysed() && dice(each) < POOR_DICE)
                            .sorted(Comparator.comparingDouble(WorstCases::dice))));
        }
        return kinds;
    }

    private static WorstCases of(String title, String meaning, Stream<Outcome> worstFirst) throws IOException {
        List<Outcome> all = worstFirst.toList();
        List<Case> shown = new ArrayList<>();
        for (Outcome each : all.subList(0, Math.min(MOST_SHOWN, all.size()))) {
            shown.add(new Case(
                    String.valueOf(each.truth().image().getFileName()),
                    facts(each),
                    each.result().isAnalysed() ? draw(each) : null));
        }
        return new WorstCases(title, meaning, all.size(), shown);
    }

    private static double dice(Outcome outcome) {
        return Objects.requireNonNullElse(outcome.dice(), 1.0);
    }

    private static String facts(Outcome outcome) {
        return Stream.of(
                        outcome.truth().label().word(),
                        outcome.truth().source(),
                        outcome.result().isAnalysed()
                                ? String.format(Locale.ROOT, "score %.3f", outcome.score())
                                : "not analysed: " + outcome.result().reason(),
                        outcome.dice() == null || !outcome.result().isAnalysed()
                                ? ""
                                : String.format(Locale.ROOT, "Dice\u00A0%.2f", outcome.dice()))
                .filter(fact -> !fact.isEmpty())
                .collect(Collectors.joining(", "));
    }

    /** The first frame, which is the one that a mask describes. */
    private static @Nullable Drawing draw(Outcome outcome) throws IOException {
        LabelledImage image = outcome.truth();
        Screen screen = Screen.of(image.picture(), Scan.read(image.image()).regions());
        List<Tile> tiles = new ArrayList<>();
        for (Pane pane : screen.panes()) {
            Picture grey = pane.grey();
            double scale = Math.min(1, (double) LONGEST_SIDE / Math.max(grey.width(), grey.height()));
            Picture small = grey.resize((int) Math.ceil(scale * grey.width()), (int) Math.ceil(scale * grey.height()));
            tiles.add(new Tile(pane.box(), Base64.getEncoder().encodeToString(PictureFiles.png(small))));
        }
        return tiles.isEmpty()
                ? null
                : new Drawing(
                        screen.extent(),
                        tiles,
                        borders(outcome.dice() == null ? Stream.empty() : image.outlines().stream()),
                        borders(outcome.result().marks().stream()
                                .flatMap(lesion -> lesion.sightings().stream())
                                .filter(sighting -> sighting.frame() == 1)
                                .map(Sighting::mask)));
    }

    private static List<String> borders(Stream<Mask> masks) {
        return masks.flatMap(mask -> mask.blobs().stream())
                .map(blob -> new Outline(blob.solid())
                        .points().stream()
                                .map(point -> point.x() + "," + point.y())
                                .collect(Collectors.joining(" ")))
                .toList();
    }
}
