package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.terms.Describer;
import org.sonotriage.analysis.terms.Descriptor;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Classifier.Appearance;
import org.sonotriage.inference.Tissue;

class DescriberTest {
    private static final Box PICTURE = new Box(0, 0, 200, 200);
    private static final Mask OVAL = ellipse(30, 15);
    private static final Optional<Appearance> SMOOTH = Optional.of(new Appearance(false, true));

    @Test
    void aCystIsOvalParallelCircumscribedAndEnhances() {
        assertThat(Describer.describe(tissue(OVAL, 200, 1), OVAL, SMOOTH))
                .containsExactly(Term.OVAL, Term.PARALLEL, Term.CIRCUMSCRIBED, Term.ENHANCEMENT);
    }

    @Test
    void aCancerIsIrregularUprightIndistinctAndShadows() {
        Mask upright = ellipse(15, 25);
        assertThat(Describer.describe(tissue(upright, 40, 1), upright, Optional.of(new Appearance(true, false))))
                .containsExactly(Term.IRREGULAR, Term.NOT_PARALLEL, Term.NOT_CIRCUMSCRIBED, Term.SHADOWING);
    }

    @Test
    void withoutTheClassifiersWordOnlyWhatIsMeasuredIsSaid() {
        assertThat(Describer.describe(tissue(OVAL, 100, 1), OVAL, Optional.empty()))
                .containsExactly(Term.PARALLEL, Term.NONE);
    }

    @Test
    void shapeAndOrientationAreThoseInTheBody() {
        assertThat(Describer.describe(tissue(OVAL, 100, 2), OVAL, SMOOTH)).contains(Term.ROUND, Term.NOT_PARALLEL);
        assertThat(Describer.describe(tissue(OVAL, 100, 3), OVAL, SMOOTH)).contains(Term.OVAL, Term.NOT_PARALLEL);
    }

    @Test
    void nothingIsSaidOfTissueThatThePictureDoesNotShow() {
        Mask atTheBottom = OVAL.moved(0, 103);
        assertThat(Describer.describe(tissue(atTheBottom, 100, 1), atTheBottom, SMOOTH))
                .extracting(Term::descriptor)
                .contains(Descriptor.MARGIN)
                .doesNotContain(Descriptor.POSTERIOR_FEATURES);
        assertThat(Describer.describe(new Tissue(new Picture(200, 200, 1, new byte[200 * 200]), 1), OVAL, SMOOTH))
                .extracting(Term::descriptor)
                .doesNotContain(Descriptor.POSTERIOR_FEATURES);
    }

    @Property(seed = "6", tries = 200)
    void anyMarkAnywhereGetsEachDescriptorAtMostOnce(@ForAll long seed) {
        var random = new Random(seed);
        Mask mark = Mask.where(
                Box.of(
                                random.nextInt(-80, 199),
                                random.nextInt(-80, 199),
                                random.nextInt(1, 280),
                                random.nextInt(1, 280))
                        .intersection(PICTURE),
                (x, y) -> true);
        double aspect = Math.exp(random.nextGaussian());
        assertThat(Describer.describe(tissue(mark, 0, aspect), mark, SMOOTH))
                .extracting(Term::descriptor)
                .doesNotHaveDuplicates()
                .isSorted()
                .contains(Descriptor.SHAPE, Descriptor.ORIENTATION, Descriptor.MARGIN);
    }

    private static Mask ellipse(double across, double down) {
        return Mask.where(PICTURE, (x, y) -> Math.hypot((x - 100) / across, (y - 80) / down) < 1);
    }

    /** At level 100, but for the lesion and the column below it. */
    private static Tissue tissue(Mask lesion, int below, double pixelAspect) {
        Mask.PixelTest test = lesion.lookup();
        Box box = lesion.bounds();
        var levels = new byte[200 * 200];
        for (int i = 0; i < levels.length; i++) {
            int x = i % 200;
            int y = i / 200;
            boolean behind = y >= box.bottom() && x >= box.left() && x < box.right();
            levels[i] = (byte) (test.test(x, y) ? 30 : behind ? below : 100);
        }
        return new Tissue(new Picture(200, 200, 1, levels), pixelAspect);
    }
}
