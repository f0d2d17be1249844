package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sonotriage.scan.Regions.NONE;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Thresholds;

class TracksTest {

    @Test
    void aDriftingLesionIsOneWithItsLargestFrameAsKey() {
        var tracks = new Tracks(12);
        for (int frame : new int[] {2, 3, 4, 7, 8}) {
            tracks.mark(frame, seen(square(5 * frame, frame == 4 ? 50 : 40)), frame / 10.0);
        }
        tracks.mark(8, seen(square(300, 20)), 0.1);
        assertThat(tracks.lesions(NONE)).extracting(Lesion::frame).containsExactly(4, 8);
        assertThat(tracks.lesions(NONE).get(0).sightings()).hasSize(5);
        assertThat(tracks.score()).isEqualTo(0.7);
    }

    @Test
    void aFewSuspiciousFramesAreNotDilutedByManyBlandOnes() {
        var tracks = new Tracks(30);
        for (int frame = 1; frame <= 30; frame++) {
            tracks.mark(frame, seen(square(0, 40)), frame > 28 ? 0.9 : 0.01);
        }
        assertThat(tracks.score()).isEqualTo(0.9);
    }

    @Test
    void whatAppearsInTheSamePlaceMuchLaterIsAnotherLesion() {
        var tracks = new Tracks(30);
        tracks.mark(1, seen(square(0, 40)), 0.05);
        tracks.mark(20, seen(square(0, 40)), 0.9);
        assertThat(tracks.lesions(NONE))
                .extracting(Lesion::probabilityOfMalignancy)
                .containsExactly(0.9, 0.05);
    }

    @Property(seed = "12")
    void samplingIsBoundedAndTakesEveryFrameOfAShortCine(@ForAll @IntRange(min = 1, max = 20_000) int frames) {
        int[] sampled = new Tracks(frames).framesToSample();
        assertThat(sampled).isSorted().startsWith(1).hasSizeBetween(Math.min(frames, frames <= 32 ? 32 : 17), 256);
        assertThat(sampled[sampled.length - 1]).isBetween(frames - frames / 256 - 4, frames);
    }

    @Test
    void aDoubtfulCandidateThatRaisesThePriorityIsMarked() {
        var thresholds = new Thresholds(0.1, 0.6, 0.2, 0.7);
        assertThat(new Candidate(square(0, 9), 0.3, 3, List.of()).isMarked(Calibration.NONE, thresholds))
                .isTrue();
        assertThat(new Candidate(square(0, 9), 0.3, -3, List.of()).isMarked(Calibration.NONE, thresholds))
                .isFalse();
        assertThat(new Candidate(square(0, 9), 0.9, -3, List.of()).isMarked(Calibration.NONE, thresholds))
                .isTrue();
    }

    @Test
    void aDoubtfulCandidateFadesByThePacksPowerAndAConfidentOneNotAtAll() {
        var doubtful = new Candidate(square(0, 9), 0.3, 0, List.of());
        assertThat(doubtful.probability(Calibration.NONE, 0.6)).isEqualTo(0.25);
        assertThat(doubtful.probability(Calibration.NONE.fadingBy(3.0), 0.6)).isEqualTo(0.0625);
        assertThat(doubtful.probability(Calibration.NONE.fadingBy(3.0), 0.2)).isEqualTo(0.5);
    }

    private static Candidate seen(Mask mask) {
        return new Candidate(mask, 1, 0, List.of());
    }

    private static Mask square(int left, int side) {
        return Mask.where(new Box(left, 0, left + side, side), (x, y) -> true);
    }
}
