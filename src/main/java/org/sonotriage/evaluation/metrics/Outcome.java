package org.sonotriage.evaluation.metrics;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Mask;

/**
 * What the product made of one labelled image.
 *
 * @param dice of all outlines joined; null without a true outline
 * @param match null without a true outline
 * @param maskFault why its mask could not be used
 */
public record Outcome(
        LabelledImage truth,
        ImageResult result,
        @Nullable Double dice,
        @Nullable Match match,
        Coverage coverage,
        @Nullable String maskFault) {
    static Outcome of(LabelledImage truth, ImageResult result) {
        LabelledImage.Drawn drawn = truth.drawn();
        List<Mask> outlines = drawn.outlines();
        if (!result.isAnalysed() && truth.mask() != null && truth.label() != Label.NORMAL) {
            // Its pixels may be unreadable, and a miss needs no outline.
            return new Outcome(truth, result, 0.0, Match.MISSED, new Coverage(Math.max(1, outlines.size()), 0), null);
        }
        if (outlines.isEmpty()) {
            return new Outcome(truth, result, null, null, Coverage.UNKNOWN, result.isAnalysed() ? drawn.fault() : null);
        }
        List<Mask> marks = result.marks().stream().map(Mark::mask).toList();
        return new Outcome(
                truth,
                result,
                joined(marks).dice(joined(outlines)),
                Match.of(truth, outlines.getFirst(), result),
                Coverage.of(outlines, marks),
                null);
    }

    /**
     * Those whose scores count. Not being analysed earns nothing: a cancer stays in as missed, and any other image,
     * which would pass for rightly cleared, is left out.
     */
    public static List<Outcome> scored(List<Outcome> all) {
        return all.stream()
                .filter(each -> each.result.isAnalysed() || each.is(Label.MALIGNANT))
                .toList();
    }

    public static List<List<Outcome>> byGroup(List<Outcome> all) {
        return List.copyOf(all.stream()
                .collect(Collectors.groupingBy(each -> each.truth.group(), TreeMap::new, Collectors.toList()))
                .values());
    }

    private static Mask joined(List<Mask> masks) {
        return masks.stream().reduce(Mask.EMPTY, Mask::union);
    }

    /** 0 if it was not analysed. */
    public double score() {
        return Objects.requireNonNullElse(result.score(), 0.0);
    }

    public boolean is(Label label) {
        return truth.label() == label;
    }
}
