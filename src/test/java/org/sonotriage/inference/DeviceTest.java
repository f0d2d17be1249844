package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.sonotriage.testing.Scans;

/** As where CUDA's libraries are present and the GPU is not: nothing speaks against it until the networks load. */
class DeviceTest {
    private static final int ABSENT_GPU = 99;

    @BeforeAll
    static void unpack() throws IOException {
        NativeLibraries.unpack();
    }

    @Test
    void autoFallsBackAndSaysWhy() throws IOException {
        try (Pack pack = new Device(Device.Kind.AUTO, ABSENT_GPU).load(DeviceTest::open, Optional.empty())) {
            assertThat(pack.device().description())
                    .startsWith("cpu (auto fell back: ")
                    .contains("cuda:99");
        }
    }

    @Test
    void aGpuThatWasAskedForDoesNot() {
        assertThatThrownBy(() -> new Device(Device.Kind.CUDA, ABSENT_GPU).load(DeviceTest::open, Optional.empty()))
                .hasMessageStartingWith("cannot use cuda:99");
    }

    @Test
    void noMoreImagesAreAnalysedAtOnceThanTheHeapHolds() {
        assertThat(Device.CPU.lanes(2, 512 << 20)).isEqualTo(2);
        assertThat(Device.CPU.lanes(64, 512 << 20)).isEqualTo(8);
        assertThat(Device.CPU.lanes(64, 128 << 20)).isEqualTo(1);
        assertThat(Device.CPU.lanes(64, 8L << 30)).isEqualTo(64);
    }

    private static Pack open(Device device) throws IOException {
        return Pack.openOn(device, Scans.PACK, PackManifest.read(Scans.PACK));
    }
}
