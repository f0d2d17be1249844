package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.MeasuredMasses.Measured;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;

class MeasuredMassesTest {
    private static final Box MEASURED = new Box(100, 100, 200, 160);
    private static final Candidate BETWEEN = doubtful(MEASURED.grown(-5));
    private static final Candidate ELSEWHERE = doubtful(new Box(300, 100, 360, 140));

    @Test
    void calipersLiftTheDoubtFromTheirMassAloneAndLeaveItsOddsOfMalignancy() {
        Candidates found = MeasuredMasses.confirm(
                Candidates.of(List.of(BETWEEN, ELSEWHERE)),
                List.of(new Measured(MEASURED, true)),
                _ -> Optional.empty());

        assertThat(found.all()).containsExactlyInAnyOrder(ELSEWHERE, new Candidate(BETWEEN.mask(), 1, -2, List.of()));
        assertThat(found.calipersUnexplained()).isFalse();
    }

    @Test
    void aMeasuredMassThatWasMissedIsOutlinedFromItsCalipers() {
        Candidates found = MeasuredMasses.confirm(
                Candidates.of(List.of(ELSEWHERE)), List.of(new Measured(MEASURED, true)), _ -> Optional.of(BETWEEN));

        assertThat(found.all()).containsExactly(ELSEWHERE, BETWEEN.certain());
    }

    @Test
    void aFurtherMeasurementOfAMassLeavesItsOutline() {
        Box further = MEASURED.moved(30, 0);

        assertThat(MeasuredMasses.confirm(
                                Candidates.of(List.of(BETWEEN)),
                                List.of(new Measured(MEASURED, true), new Measured(further, true)),
                                box -> Optional.of(doubtful(box.grown(-8))))
                        .all())
                .containsExactly(BETWEEN.certain());
    }

    @Test
    void aLoneDistanceMakesNoMassOfWhatTheNetworksDoubt() {
        List<Measured> lone = List.of(new Measured(MEASURED, false));
        Candidates none = Candidates.of(List.of());

        assertThat(MeasuredMasses.confirm(none, lone, _ -> Optional.of(BETWEEN.certain()))
                        .all())
                .containsExactly(BETWEEN.certain());
        assertThat(MeasuredMasses.confirm(none, lone, _ -> Optional.of(BETWEEN)).calipersUnexplained())
                .isTrue();
    }

    @Test
    void anOutlineOfSomethingElseDoesNotExplainThem() {
        Candidates found = MeasuredMasses.confirm(
                Candidates.of(List.of()), List.of(new Measured(MEASURED, true)), _ -> Optional.of(ELSEWHERE));

        assertThat(found.all()).isEmpty();
        assertThat(found.calipersUnexplained()).isTrue();
    }

    @Test
    void aPictureWithoutCalipersLosesNothing() {
        var found = new Candidates(List.of(BETWEEN, ELSEWHERE), 0.5);

        assertThat(MeasuredMasses.confirm(found, List.of(), _ -> Optional.empty()))
                .isEqualTo(found);
    }

    private static Candidate doubtful(Box box) {
        return new Candidate(Mask.where(box, (_, _) -> true), 0.2, -2, List.of());
    }
}
