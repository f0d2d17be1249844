package org.sonotriage.workflow.workers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BurstTest {
    private long millis;
    private final Burst burst = new Burst(() -> millis * 1_000_000);

    @Test
    void analystsWaitOnlyUntilTheSenderPauses() {
        assertThat(burst.hasRightOfWay()).isFalse();
        burst.noteArrival();
        millis += 99;
        assertThat(burst.hasRightOfWay()).isTrue();
        millis += 1;
        assertThat(burst.hasRightOfWay()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 40, 999})
    void anEndlessStreamDoesNotStarveThem(int gap) {
        for (millis = 0; millis < 60_000; millis += gap) {
            burst.noteArrival();
            assertThat(burst.hasRightOfWay()).as("at %d ms", millis).isEqualTo(millis < 1000);
        }
    }
}
