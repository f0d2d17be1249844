package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;

class RefinementTest {
    @Test
    void aRoughOutlineMovesTowardsTheEdgeOfADarkLesion() {
        var cyst = new Phantom(Phantom.Kind.CYST, 10);
        Box box = cyst.lesion().bounds();
        Mask rough = Mask.where(box.moved(box.width() / 8, 0), (x, y) -> true);

        assertThat(rough.dice(cyst.lesion())).isLessThan(0.85);
        assertThat(Refinement.OTSU.apply(cyst.scan(), rough).dice(cyst.lesion()))
                .isGreaterThan(0.9);
    }

    @Test
    void aBrightLesionKeepsItsOutline() {
        Mask bright = Mask.where(new Box(40, 40, 80, 80), (x, y) -> true);

        assertThat(Refinement.OTSU.apply(bright.picture(new Box(0, 0, 120, 120)), bright))
                .isEqualTo(bright);
    }
}
