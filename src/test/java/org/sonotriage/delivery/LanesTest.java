package org.sonotriage.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LanesTest {
    private Duration elapsed = Duration.ZERO;
    private final Lanes lanes = new Lanes(() -> Instant.EPOCH.plus(elapsed), () -> elapsed.toNanos());

    @Test
    void onlyAParcelThatStallsIsOvertakenAndOnlyByAnotherStudy() {
        assertThat(next(1L, 2L)).contains(1L);
        pass(1);
        assertThat(next(1L, 2L)).isEmpty();
        pass(3);
        assertThat(next(1L, 2L)).contains(2L);
        assertThat(next(1L, 2L, 3L)).isEmpty();
    }

    @Test
    void aStudyThatHungRestsButOneThatWasPromptlyRefusedDoesNot() {
        next(1L);
        lanes.leave(1, true);
        hang(1);
        assertThat(next(1L)).isEmpty();
        pass(30);
        assertThat(next(1L)).contains(1L);
    }

    @Test
    void studiesThatHaveHungShareOneLane() {
        hang(1);
        hang(2);
        pass(30);
        assertThat(next(1L, 2L, 3L)).contains(1L);
        pass(4);
        assertThat(next(1L, 2L, 3L)).contains(3L);
    }

    private void hang(long study) {
        assertThat(next(study)).contains(study);
        pass(60);
        lanes.leave(study, true);
    }

    private Optional<Long> next(Long... queue) {
        return lanes.enter(
                barred ->
                        Stream.of(queue).filter(each -> !barred.contains(each)).findFirst(),
                study -> study);
    }

    private void pass(int seconds) {
        elapsed = elapsed.plusSeconds(seconds);
    }
}
