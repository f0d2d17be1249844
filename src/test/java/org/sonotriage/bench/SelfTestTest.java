package org.sonotriage.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.testing.Scans;

/** Two graphs on the CPU stand in for two devices. */
class SelfTestTest {
    @Test
    void theFloatGraphAgreesWithTheIntegerOne(@TempDir Path folder) throws IOException {
        SelfTest test = against(Pack.open(Scans.packAsOnAGpu(folder), Device.CPU));

        System.out.println(test.summary());
        assertThat(test.agrees()).as(test.summary()).isTrue();
        assertThat(test.widestGap()).isPositive();
    }

    @Test
    void otherScoresDoNot() throws IOException {
        PackManifest shipped = PackManifest.read(Scans.PACK);
        PackManifest.Calibration own = shipped.calibration();
        PackManifest shifted = shipped.calibrated(own.scaling(own.slope(), own.intercept() - 2), shipped.thresholds());

        assertThat(against(Pack.open(Scans.PACK, shifted, Device.CPU)).agrees()).isFalse();
    }

    @Test
    void otherOutlinesDoNot() {
        assertThat(new SelfTest(0.8, 0, 0, 1, 1).agrees()).isFalse();
    }

    private static SelfTest against(Pack tested) throws IOException {
        try (tested;
                Pack reference = Pack.open(Scans.PACK, Device.CPU)) {
            return SelfTest.of(tested, reference);
        }
    }
}
