package org.sonotriage.analysis.terms;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Ellipse;
import org.sonotriage.imaging.Levels;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Classifier.Appearance;
import org.sonotriage.inference.Tissue;

/**
 * Puts an outlined lesion into BI-RADS terms. The classifier judges shape and margin, and the rest is measured. The
 * cut-offs were fitted to the readings of BrEaST's radiologists outside fold 0.
 */
public final class Describer {
    private static final double ROUND_FROM = 0.85;

    // Logarithms of a ratio of grey levels.
    private static final double SHADOWING_BELOW = -0.3;
    private static final double ENHANCEMENT_FROM = 0.5;

    /** Levels below this are noise. It is added to both sides of a ratio. */
    private static final int BLACK = 10;

    /** With less of the picture below a lesion, as a share of the depth that is compared, nothing is said of it. */
    private static final double LEAST_DEPTH = 0.2;

    private Describer() {}

    /** In the lexicon's order. What cannot be told is left out. */
    public static List<Term> describe(Tissue tissue, Mask lesion, Optional<Appearance> appearance) {

        Optional<Term> shape =
                appearance.map(seen -> seen.irregular() ? Term.IRREGULAR : regularShape(lesion, tissue.pixelAspect()));
        // The lexicon counts a round mass as not parallel.
        boolean round = shape.equals(Optional.of(Term.ROUND));
        return Stream.of(
                        shape,
                        Optional.of(round ? Term.NOT_PARALLEL : orientation(lesion, tissue.pixelAspect())),
                        appearance.map(seen -> seen.circumscribed() ? Term.CIRCUMSCRIBED : Term.NOT_CIRCUMSCRIBED),
                        posteriorFeatures(tissue, lesion))
                .flatMap(Optional::stream)
                .toList();
    }

    /** The skin is taken to run along the top of the picture. */
    public static Term orientation(Mask lesion, double pixelAspect) {
        return Ellipse.fitting(lesion, pixelAspect).isUpright() ? Term.NOT_PARALLEL : Term.PARALLEL;
    }

    private static Term regularShape(Mask lesion, double pixelAspect) {
        return Ellipse.fitting(lesion, pixelAspect).roundness() >= ROUND_FROM ? Term.ROUND : Term.OVAL;
    }

    /** The tissue below it, against its neighbours at the same depth. */
    private static Optional<Term> posteriorFeatures(Tissue tissue, Mask lesion) {
        Box box = lesion.bounds();
        Box square = box.squareAround(1, tissue.pixelAspect());
        int across = square.width();
        int down = square.height();
        int bottom = box.bottom() + down / 2;
        int edge = box.width() / 6;
        Levels below =
                levels(tissue, new Box(box.left() + edge, box.bottom(), box.right() - edge, bottom), (x, y) -> true);
        Levels beside = levels(
                tissue,
                new Box(box.left() - across / 2, box.bottom(), box.right() + across / 2, bottom),
                (x, y) -> x < box.left() || x >= box.right());
        if (tissue.grey().height() - box.bottom() < LEAST_DEPTH * down / 2
                || beside.isEmpty()
                || Math.max(below.median(), beside.median()) < BLACK) {
            return Optional.empty();
        }
        double change = Math.log((double) (below.median() + BLACK) / (beside.median() + BLACK));
        return Optional.of(
                change < SHADOWING_BELOW ? Term.SHADOWING : change > ENHANCEMENT_FROM ? Term.ENHANCEMENT : Term.NONE);
    }

    private static Levels levels(Tissue tissue, Box area, Mask.PixelTest test) {
        return new Levels(
                tissue.grey(), Mask.where(area.intersection(tissue.grey().bounds()), test));
    }
}
