package org.sonotriage.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sonotriage.evaluation.ReadingRoom.Cancer.NONE;
import static org.sonotriage.study.Priority.HIGH;
import static org.sonotriage.study.Priority.MEDIUM;
import static org.sonotriage.study.Priority.ROUTINE;
import static org.sonotriage.study.Priority.UNASSESSED;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.ReadingRoom.Case;
import org.sonotriage.evaluation.ReadingRoom.Reading;

class ReadingRoomTest {
    private static final long NO_LIMIT = 1_000_000;
    private static final List<Case> BUSY = List.of(
            new Case(0, 10, ROUTINE, NONE),
            new Case(1, 10, ROUTINE, NONE),
            new Case(2, 10, UNASSESSED, NONE),
            new Case(3, 10, MEDIUM, NONE),
            new Case(4, 10, HIGH, NONE),
            new Case(5, 10, HIGH, NONE));

    @Test
    void priorityDecidesUntilTheLimitAndAgeAfterIt() {
        assertThat(arrivalsAsRead(NO_LIMIT)).containsExactly(0L, 4L, 5L, 3L, 2L, 1L);
        assertThat(arrivalsAsRead(15)).containsExactly(0L, 4L, 1L, 2L, 3L, 5L);
    }

    @Test
    void anOrderThatIgnoresTheLimitIsCaught() {
        // The study from second 1 is due at 16, and three newer ones are opened between then and its turn.
        assertThat(ReadingRoom.longestUnforcedWait(ReadingRoom.read(BUSY, NO_LIMIT), 15))
                .isEqualTo(30);
    }

    @Property(seed = "26", tries = 200)
    void everyStudyIsReadOnceAndNoWaitIsLongerThanTheLimitAndTheBacklog(@ForAll long seed) {
        var random = new Random(seed);
        List<Case> cases = new ArrayList<>();
        for (long now = 0; cases.size() < 60; now += 1 + random.nextInt(20)) {
            cases.add(new Case(
                    now, 1 + random.nextInt(20), StudyMaker.any(List.of(HIGH, MEDIUM, ROUTINE), random), NONE));
        }
        long limit = random.nextInt(60);
        List<Reading> readings = ReadingRoom.read(cases, limit);
        List<Reading> inTurn = ReadingRoom.read(cases, 0);

        assertThat(inTurn).extracting(Reading::study).isEqualTo(cases);
        assertThat(readings).extracting(Reading::study).containsExactlyInAnyOrderElementsOf(cases);
        assertThat(ReadingRoom.longestUnforcedWait(readings, limit)).isZero();
        assertThat(readings)
                .allSatisfy(reading -> assertThat(reading.waited())
                        .isBetween(
                                0L, inTurn.get(cases.indexOf(reading.study())).waited() + limit + 20));
    }

    private static List<Long> arrivalsAsRead(long limit) {
        return ReadingRoom.read(BUSY, limit).stream()
                .map(reading -> reading.study().arrival())
                .toList();
    }
}
