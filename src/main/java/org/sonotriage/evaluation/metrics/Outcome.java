package org.sonotriage.evaluation.metrics;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Lesion;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Mask;

/**
 * What the product made of one labelled image.
 *
 * @param dice of all outlines joined; null without a true outline
 * @param match null without a true outline
 */
public record Outcome(
        LabelledImage truth,
        ImageResult result,
        @Nullable Double dice,
        @Nullable Match match) {
    static Outcome of(LabelledImage truth, ImageResult result) throws IOException {
        if (truth.mask() == null || truth.label() == Label.NORMAL) {
            return new Outcome(truth, result, null, null);
        }
        if (!result.isAnalysed()) {
            // Its pixels may be unreadable, and a miss needs no outline.
            return new Outcome(truth, result, 0.0, Match.MISSED);
        }
        List<Mask> outlines = truth.outlines();
        Mask found = result.lesions().stream().map(Lesion::mask).reduce(Mask.EMPTY, Mask::union);
        return new Outcome(
                truth,
                result,
                found.dice(outlines.stream().reduce(Mask.EMPTY, Mask::union)),
                Match.of(truth, outlines.get(0), result));
    }

    /** An image that was not analysed stays in, as a miss. */
    public double score() {
        return Objects.requireNonNullElse(result.score(), 0.0);
    }

    public boolean is(Label label) {
        return truth.label() == label;
    }
}
