package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SamplerTest {
    @Property(seed = "12")
    void samplingIsBoundedAndTakesEveryFrameOfAShortCine(@ForAll @IntRange(min = 1, max = 20_000) int frames) {
        int samples = (frames - 1) / Sampler.step(frames) + 1;
        assertThat(samples).isBetween(Math.min(frames, frames <= 32 ? 32 : 17), 256);
    }
}
