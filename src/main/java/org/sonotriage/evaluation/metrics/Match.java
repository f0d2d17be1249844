package org.sonotriage.evaluation.metrics;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.terms.Describer;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Outline;
import org.sonotriage.scan.Spacing;

/**
 * An image's first true lesion, and the mark that outlines it best.
 *
 * @param longAxisError as a share of the true long axis; 1 where no mark outlines it
 * @param read the radiologist's terms. Without a reading of the orientation, that of the true outline
 * @param given the mark's terms
 */
public record Match(double longAxisError, List<Term> read, List<Term> given) {
    static final Match MISSED = new Match(1, List.of(), List.of());

    static Match of(LabelledImage truth, Mask outline, ImageResult result) {
        Spacing spacing = result.source().spacing();
        double aspect = spacing == null ? 1 : spacing.aspect();
        return result.marks().stream()
                .filter(mark -> mark.mask().dice(outline) > Figure.OUTLINED)
                .max(Comparator.comparingDouble(mark -> mark.mask().dice(outline)))
                .map(mark -> new Match(
                        Math.abs(length(mark.mask(), aspect) / length(outline.solid(), aspect) - 1),
                        Stream.concat(truth.reading().stream(), Stream.of(Describer.orientation(outline, aspect)))
                                .toList(),
                        mark.description()))
                .orElse(MISSED);
    }

    private static double length(Mask solid, double pixelAspect) {
        return new Outline(solid).longAxis(pixelAspect).length(1, pixelAspect);
    }
}
