package org.sonotriage.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.SiteYear;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.testing.Scans;

/** From a table of studies, for which no network runs. */
class RecalibrationTest {
    private static final String HEADER = "patient_id,priority,score,outcome\n";
    private static final String CANCER = ",HIGH,0.9,1\n";
    private static final String OTHER = ",ROUTINE,0.01,0\n";

    private final SiteYear year = SiteYear.of(2, 60, 440);
    private final PackManifest before;

    @TempDir
    Path folder;

    RecalibrationTest() throws IOException {
        before = PackManifest.read(Scans.PACK);
    }

    @BeforeEach
    void writeThePack() throws IOException {
        before.write(Files.createDirectory(folder.resolve("source")));
    }

    @Test
    void highIsTheLowestThresholdWithOneFalseAlertInTenAndTheCardSaysWhatItCatches() throws IOException {
        PackManifest after = calibrate(listed(), Optional.empty());
        Thresholds now = after.thresholds();

        assertThat(SiteYear.high(year.others(), now)).isLessThanOrEqualTo(44);
        assertThat(SiteYear.high(year.others(), now.movedTo(now.medium(), now.high() - 2e-4)))
                .isGreaterThan(44);
        assertThat(now.medium()).isEqualTo(before.thresholds().medium());
        assertThat(after.calibration()).isEqualTo(before.calibration());
        assertThat(after.version()).endsWith("+recal500");
        assertThat(folder.resolve("new/MODEL_CARD.md"))
                .content()
                .containsPattern("\\| HIGH +\\| " + SiteYear.high(year.cancers(), now) + " of 60");
    }

    @Test
    void aShareOfTheListIsThatOfTheSitesOwnStudies() throws IOException {
        Thresholds now = calibrate(listed(), Optional.of(8)).thresholds();

        assertThat(SiteYear.high(year.cancers(), now) + SiteYear.high(year.others(), now))
                .isBetween(39L, 40L);
    }

    @Test
    void mediumFallsToCatchCancersThatWereRoutine() throws IOException {
        Path table = table(CANCER.repeat(36) + ",ROUTINE,0.025,1\n".repeat(4) + OTHER.repeat(40));

        assertThat(calibrate(table, Optional.empty()).thresholds().medium()).isEqualTo(0.025);
    }

    @Test
    void itRefusesWhatWouldNotBeSafeAndWritesNothing() {
        assertRefused(CANCER.repeat(39) + ",UNASSESSED,,1\n" + OTHER.repeat(99), "has 39 with cancer");
        assertRefused(CANCER.repeat(40) + OTHER.repeat(39) + ",ROUTINE,0.01,\n", "has 39 without cancer");
        assertRefused(("P1" + CANCER).repeat(40) + OTHER.repeat(40), "has 40 with cancer from 1");
        assertRefused(",HIGH,0.9,0\n".repeat(40) + ",MEDIUM,0.1,1\n".repeat(40), "Check the outcomes");
        assertRefused(CANCER.repeat(40) + ",NOT_APPLICABLE,,1\n".repeat(10) + OTHER.repeat(40), "only 80.0%");
    }

    private void assertRefused(String rows, String message) {
        assertThatThrownBy(() -> calibrate(table(rows), Optional.empty()))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining(message);
        assertThat(folder.resolve("new")).doesNotExist();
    }

    private Path listed() throws IOException {
        return year.write(folder.resolve("studies.csv"), before.thresholds(), true);
    }

    private Path table(String rows) throws IOException {
        return Files.writeString(folder.resolve("studies.csv"), HEADER + rows);
    }

    private PackManifest calibrate(Path table, Optional<Integer> percent) throws IOException {
        new Recalibration(folder.resolve("source"), Device.AUTO, new Batch((_, _) -> {}))
                .run(table, Optional.empty(), percent, folder.resolve("new"));
        return PackManifest.read(folder.resolve("new"));
    }
}
