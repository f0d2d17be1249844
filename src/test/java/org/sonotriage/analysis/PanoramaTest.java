package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.Pane;

class PanoramaTest {
    private static final int DEPTH = 200;

    @Property(seed = "14", tries = 100)
    void aLesionAnywhereInAStripIsGivenOnceAndWhole(
            @ForAll @IntRange(min = 701, max = 2000) int length,
            @ForAll @IntRange(min = 10, max = 135) int size,
            @ForAll @IntRange(max = 100) int percent) {
        var place = new Box(30, 70, 30 + length, 70 + DEPTH);
        var strip = new Pane(place, new Picture(length, DEPTH, 1, new byte[length * DEPTH]), 1);
        Box lesion = new Box(30, 100, 30 + size, 140).moved((length - size) * percent / 100, 0);

        Candidates candidates = Panorama.search(strip, window -> {
            assertThat(window.grey().width()).isLessThan(2 * DEPTH);
            Mask visible = Mask.where(lesion.intersection(window.box()), (x, y) -> true);
            return Candidates.of(visible.area() == 0 ? List.of() : List.of(new Candidate(visible, 0.9, 1, List.of())));
        });

        assertThat(Panorama.is(strip)).isTrue();
        assertThat(candidates.all()).extracting(each -> each.mask().bounds()).containsExactly(lesion);
    }
}
