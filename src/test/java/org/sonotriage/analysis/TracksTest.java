package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.sonotriage.scan.Regions.NONE;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Thresholds;

class TracksTest {

    @Test
    void aDriftingLesionIsOneWithItsLargestFrameAsKey() {
        var tracks = new Tracks(12);
        for (int frame : new int[] {2, 3, 4, 7, 8}) {
            tracks.mark(new Structure.View(
                    frame, seen(square(5 * frame, frame == 4 ? 50 : 40)), 0.7 + frame / 100.0, null));
        }
        tracks.mark(new Structure.View(8, seen(square(300, 20)), 0.1, null));
        assertThat(tracks.marks(NONE)).extracting(Mark::frame).containsExactly(4, 8);
        assertThat(tracks.marks(NONE).get(0).sightings()).hasSize(5);
        assertThat(tracks.score()).isCloseTo(0.77, within(1e-9));
    }

    @Test
    void aFewSuspiciousFramesAreNotDilutedByManyBlandOnes() {
        var tracks = new Tracks(30);
        for (int frame = 1; frame <= 30; frame++) {
            tracks.mark(new Structure.View(frame, seen(square(0, 40)), frame > 28 ? 0.9 : 0.01, null));
        }
        assertThat(tracks.score()).isEqualTo(0.9);
    }

    @Test
    void whatAppearsInTheSamePlaceMuchLaterIsAnotherLesion() {
        var tracks = new Tracks(30);
        tracks.mark(new Structure.View(1, seen(square(0, 40)), 0.05, null));
        tracks.mark(new Structure.View(20, seen(square(0, 40)), 0.9, null));
        assertThat(tracks.marks(NONE)).extracting(Mark::probabilityOfMalignancy).containsExactly(0.9, 0.05);
    }

    @Test
    void aSweepThroughALesionIsOneMarkMeasuredAtItsWidest() {
        var tracks = new Tracks(7);
        int[] sides = {15, 30, 50, 60, 50, 30, 15};
        for (int frame = 1; frame <= sides.length; frame++) {
            tracks.mark(new Structure.View(
                    frame, seen(square(0, sides[frame - 1])), sides[frame - 1] < 50 ? 0.3 : 0.8, null));
        }
        assertThat(tracks.marks(NONE)).singleElement().satisfies(lesion -> {
            assertThat(lesion.frame()).isEqualTo(4);
            assertThat(lesion.sightings()).hasSize(7);
        });
    }

    @Test
    void viewsThatLookLikeTheReportedOneMakeNoSecondMark() {
        var tracks = new Tracks(3);
        tracks.mark(new Structure.View(1, seen(square(0, 64)), 0.81, null));
        tracks.mark(new Structure.View(2, seen(square(0, 50)), 0.84, null));
        tracks.mark(new Structure.View(3, seen(square(0, 40)), 0.86, null));

        assertThat(tracks.marks(NONE))
                .singleElement()
                .satisfies(mark -> assertThat(mark.sightings()).hasSize(3));
    }

    /** A large shadow gives way to a small cancer that overlaps it, or the other way round, for however few frames. */
    @Property(seed = "12", tries = 200)
    void eachOfTwoStructuresInOnePlaceKeepsItsOwnOutlineTermsAndProbability(@ForAll long seed) {
        var random = new Random(seed);
        var shadow = new Candidate(square(0, 80 + random.nextInt(40)), 1, 0, List.of(Term.SHADOWING));
        var cancer = new Candidate(square(random.nextInt(55), 30 + random.nextInt(20)), 1, 0, List.of(Term.IRREGULAR));
        Map<Candidate, Double> alone =
                Map.of(shadow, random.nextDouble(0.05, 0.6), cancer, random.nextDouble(0.65, 0.99));
        int change = 1 + random.nextInt(19);
        List<Candidate> order = random.nextBoolean() ? List.of(shadow, cancer) : List.of(cancer, shadow);
        IntFunction<Candidate> shown = frame -> order.get(frame <= change ? 0 : 1);
        var tracks = new Tracks(20);
        for (int frame = 1; frame <= 20; frame++) {
            tracks.mark(new Structure.View(frame, shown.apply(frame), alone.get(shown.apply(frame)), null));
        }

        assertThat(tracks.score()).isEqualTo(alone.get(cancer));
        assertThat(tracks.marks(NONE)).hasSize(2).allSatisfy(lesion -> {
            Candidate own = shown.apply(lesion.frame());
            assertThat(lesion.probabilityOfMalignancy()).isEqualTo(alone.get(own));
            assertThat(lesion.description()).isEqualTo(own.description());
            assertThat(lesion.sightings()).extracting(Mark.Sighting::mask).containsOnly(own.mask());
        });
    }

    /** Outline and probability wander by small steps, so that no single one gives the change away. */
    @Property(seed = "12", tries = 200)
    void howeverATrackDriftsAMarkEarnsItsProbabilityOnItsOwnFrameAndNoneIsLost(@ForAll long seed) {
        var random = new Random(seed);
        var tracks = new Tracks(30);
        var probabilities = new double[30];
        int left = 200;
        int side = 60;
        double probability = random.nextDouble();
        for (int frame = 1; frame <= 30; frame++) {
            left += random.nextInt(-4, 9);
            side = Math.max(20, side + random.nextInt(-8, 9));
            probability = Math.max(0, Math.min(1, probability + random.nextGaussian(0, 0.1)));
            probabilities[frame - 1] = probability;
            tracks.mark(new Structure.View(frame, seen(square(left, side)), probability, null));
        }

        assertThat(tracks.marks(NONE))
                .allSatisfy(lesion -> assertThat(lesion.probabilityOfMalignancy())
                        .isCloseTo(probabilities[lesion.frame() - 1], within(0.15)));
        assertThat(tracks.score())
                .isGreaterThanOrEqualTo(Arrays.stream(probabilities).sorted().toArray()[28]);
    }

    @Test
    void theOutlinesThatAClipKeepsAreBounded() {
        var tracks = new Tracks(300);
        for (int frame = 1; frame <= 300; frame += 4) {
            tracks.mark(new Structure.View(frame, seen(square(0, 500)), 0.9, null));
        }
        assertThat(tracks.marks(NONE).get(0).sightings()).hasSizeBetween(10, 17);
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
        assertThat(doubtful.probability(new Calibration(1, 0, 3.0, null), 0.6)).isEqualTo(0.0625);
        assertThat(doubtful.probability(new Calibration(1, 0, 3.0, null), 0.2)).isEqualTo(0.5);
    }

    private static Candidate seen(Mask mask) {
        return new Candidate(mask, 1, 0, List.of());
    }

    private static Mask square(int left, int side) {
        return Mask.where(new Box(left, 0, left + side, side), (x, y) -> true);
    }
}
