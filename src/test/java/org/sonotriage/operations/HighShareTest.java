package org.sonotriage.operations;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HighShareTest {
    @Test
    void theShareOfHighIsJudgedOnlyOnEnoughStudies() {
        assertThat(new HighShare(49, 49).warning(0.005, 0.35)).isEmpty();
        assertThat(new HighShare(35, 100).warning(0.005, 0.35)).isEmpty();
        assertThat(new HighShare(36, 100).warning(0.005, 0.35).orElseThrow()).contains("36 of the last 100", "more");
        assertThat(new HighShare(0, 199).warning(0.005, 0.35)).isEmpty();
        assertThat(new HighShare(0, 200).warning(0.005, 0.35).orElseThrow()).contains("fewer");
    }
}
