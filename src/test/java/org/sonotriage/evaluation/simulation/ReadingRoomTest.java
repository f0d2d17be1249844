package org.sonotriage.evaluation.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.sonotriage.evaluation.simulation.ReadingRoom.Cancer.NONE;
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
import org.sonotriage.evaluation.simulation.ReadingRoom.Case;
import org.sonotriage.evaluation.simulation.ReadingRoom.Reading;

class ReadingRoomTest {
    private static final long NO_LIMIT = 1_000_000;
    private static final List<Case> BUSY = List.of(
            new Case(0, 10, ROUTINE, 0, NONE),
            new Case(1, 10, ROUTINE, 0, NONE),
            new Case(2, 10, UNASSESSED, 0, NONE),
            new Case(3, 10, MEDIUM, 0, NONE),
            new Case(4, 10, HIGH, 0, NONE),
            new Case(5, 10, HIGH, 0, NONE));

    @Test
    void priorityDecidesUntilTheLimitAndAgeAfterIt() {
        assertThat(arrivalsAsRead(NO_LIMIT)).containsExactly(0L, 4L, 5L, 3L, 2L, 1L);
        assertThat(arrivalsAsRead(15)).containsExactly(0L, 4L, 5L, 1L, 2L, 3L);
    }

    @Test
    void mediumIsReadByScore() {
        List<Case> cases = List.of(BUSY.get(0), new Case(1, 10, MEDIUM, 0.1, NONE), new Case(2, 10, MEDIUM, 0.8, NONE));

        assertThat(ReadingRoom.byPriority(cases, NO_LIMIT))
                .extracting(Reading::start, reading -> reading.study().score())
                .containsExactly(tuple(0L, 0.0), tuple(10L, 0.8), tuple(20L, 0.1));
    }

    @Test
    void anOrderThatIgnoresTheLimitIsCaught() {
        // The study from second 1 is due at 16, and two newer ones that are not HIGH are opened between then and its
        // turn.
        assertThat(ReadingRoom.longestUnforcedWait(ReadingRoom.byPriority(BUSY, NO_LIMIT), 15))
                .isEqualTo(20);
    }

    @Property(seed = "26", tries = 200)
    void everyStudyIsReadOnceAndNoWaitIsLongerThanTheLimitAndTheBacklog(@ForAll long seed) {
        var random = new Random(seed);
        List<Case> cases = new ArrayList<>();
        for (long now = 0; cases.size() < 60; now += 1 + random.nextInt(20)) {
            cases.add(new Case(
                    now,
                    1 + random.nextInt(20),
                    StudyMaker.any(List.of(HIGH, MEDIUM, ROUTINE), random),
                    random.nextDouble(),
                    NONE));
        }
        long limit = random.nextInt(60);
        List<Reading> readings = ReadingRoom.byPriority(cases, limit);
        List<Reading> inTurn = ReadingRoom.inTurn(cases);

        assertThat(inTurn).extracting(Reading::study).isEqualTo(cases);
        assertThat(readings).extracting(Reading::study).containsExactlyInAnyOrderElementsOf(cases);
        assertThat(ReadingRoom.longestUnforcedWait(readings, limit)).isZero();
        assertThat(readings.get(59).end())
                .as("the reader is never idle")
                .isEqualTo(inTurn.get(59).end());
    }

    private static List<Long> arrivalsAsRead(long limit) {
        return ReadingRoom.byPriority(BUSY, limit).stream()
                .map(reading -> reading.study().arrival())
                .toList();
    }
}
