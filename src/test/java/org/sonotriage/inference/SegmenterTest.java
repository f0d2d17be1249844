package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;

class SegmenterTest {
    private static final Mask CYST = filled(new Box(0, 0, 100, 100));
    private static final Box BESIDE_IT = new Box(98, 40, 125, 60);

    @Test
    void aSmallLesionKeepsItsOwnOutlineBesideALargeOne() {
        Mask small = filled(new Box(104, 42, 122, 58));
        assertThat(Segmenter.bestFitting(List.of(CYST, small), BESIDE_IT)).contains(small);
    }

    @Test
    void aNeighbourThatOnlyGrazesTheBoxIsNotTakenForItsLesion() {
        assertThat(Segmenter.bestFitting(List.of(CYST), BESIDE_IT)).isEmpty();
        assertThat(Segmenter.bestFitting(List.of(CYST), new Box(10, 10, 90, 90)))
                .contains(CYST);
    }

    private static Mask filled(Box box) {
        return Mask.where(box, (x, y) -> true);
    }
}
