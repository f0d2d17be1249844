package org.sonotriage.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.MoodyPacs;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/**
 * A data folder of each released database format opens whole. The fixtures are backups, made as docs/backup.md says, of
 * simulated studies: one reported and still owed to a second destination, and one that is still open.
 */
class StoredDataIT {
    private static final Path FIXTURES =
            Path.of("src/test/resources/data-folders").toAbsolutePath();
    private static final String PASSWORD = "the fixture's password";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "0.1.0, default 1.0.0",
        "0.2.0, default 1.0.0",
        "0.4.0, default 2.1.0",
        "0.5.0, default 2.1.0",
        "0.6.0, default 3.0.0",
        "0.7.0, default 3.0.0",
        "0.8.0, default 3.0.0"
    })
    void aDataFolderOpensWholeAndItsWorkGoesOn(String release, String pack) throws IOException {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "the fixtures hold an x86-64 PostgreSQL cluster");
        Run.of("tar", "--extract", "--file", FIXTURES.resolve(release + ".tar.xz"))
                .in(folder)
                .finish()
                .succeeded();
        var main = new Results(folder.resolve("data/results"));
        var owed = new Results(folder.resolve("owed"));
        DataSet firstReport = Results.read(main.files("", "SR").get(0));
        String reported = firstReport.text(Tag.STUDY_INSTANCE_UID);
        List<Path> images = new Results(folder.resolve("data/spool")).files("", "");

        try (Served service = Served.start(serve(Path.of("sonotriage"))
                .env("SONOTRIAGE_DESTINATIONS_OWED_FOLDER", "owed")
                // However long ago they were written, the studies must not be purged.
                .env("SONOTRIAGE_KEEP_IMAGES", "36500d")
                .env("SONOTRIAGE_KEEP_RECORDS", "36500d")
                .with("--quiet-period", "1s"))) {
            await().atMost(Run.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> owed.files("", "SR").size() == 2);
            assertThat(Results.read(owed.files(reported, "SR").get(0))).isEqualTo(firstReport);
            Http administrator = Http.to(service).logIn("admin", PASSWORD);
            JsonNode rows = administrator.json("/api/worklist?filter=ALL");
            assertThat(rows.findValuesAsText("patientId"))
                    .containsExactlyInAnyOrder("SIMULATED-REPORTED", "SIMULATED-OPEN");
            assertThat(rows.findValuesAsText("priority")).containsExactlyInAnyOrder("HIGH", "ROUTINE");
            String id = administrator
                    .json("/api/worklist?filter=ALL&q=" + reported)
                    .findValue("id")
                    .asText();
            assertThat(administrator
                            .json("/api/studies/" + id + "/results.json")
                            .get("pack")
                            .asText())
                    .isEqualTo(pack);

            service.send(images.stream().map(Results::read).toArray(DataSet[]::new));
            service.send(new Scanner("SIMULATED-REPORTED", "US BREAST")
                    .capture(Scans.PLAIN, 0.08)
                    .put(Tag.STUDY_INSTANCE_UID, reported));
            await().atMost(Run.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> owed.files(reported, "KO").size() == 1);
            assertThat(service.process().output()).doesNotContain("ERROR");
        }

        assertThat(new Results(folder.resolve("data/spool")).files("", ""))
                .containsAll(images)
                .hasSize(3);
        DataSet revision = owed.files(reported, "SR").stream()
                .map(Results::read)
                .filter(report -> !report.equals(firstReport))
                .findFirst()
                .orElseThrow();
        assertThat(revision.text(Tag.SERIES_DESCRIPTION)).startsWith("Rev 2, ").endsWith("analysed 2 of 2");
        assertThat(new String(DicomFile.of(revision).toBytes(), UTF_8))
                .contains(firstReport.text(Tag.SOP_INSTANCE_UID));
        assertThat(MoodyPacs.evidenceOf(Results.read(owed.files(reported, "KO").getFirst())))
                .as("the rejection note")
                .contains(firstReport.text(Tag.SOP_INSTANCE_UID))
                .doesNotContain(revision.text(Tag.SOP_INSTANCE_UID));
    }

    /** For a release that changes the format: {@code -Dfixture=VERSION}, and {@code -Dlauncher=} for another build. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = ".+")
    void writeTheFixture() throws IOException {
        Path launcher = Path.of(System.getProperty("launcher", "sonotriage"));
        var main = new Results(folder.resolve("data/results"));
        try (Served service = Served.start(serve(launcher)
                .env("SONOTRIAGE_DESTINATIONS_OWED_PACS", "DOWN@127.0.0.1:" + Run.freePort())
                .env("SONOTRIAGE_DESTINATIONS_COPY_FOLDER", "data/results"))) {
            service.send(new Scanner("SIMULATED-REPORTED", "US BREAST").capture(Scans.MASS, 0.08));
            await().atMost(Run.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> main.files("", "SR").size() == 1);
            service.send(new Scanner("SIMULATED-OPEN", "US BREAST").capture(Scans.PLAIN, 0.08));
        }
        Run.of(
                        "tar",
                        "--create",
                        "--xz",
                        "--owner=0",
                        "--group=0",
                        "--exclude=postgres-*",
                        "--exclude=postgres.log",
                        "--exclude=postmaster.opts")
                .with("--file", FIXTURES.resolve(System.getProperty("fixture") + ".tar.xz"), "data")
                .in(folder)
                .finish()
                .succeeded();
    }

    private Run serve(Path launcher) {
        return Run.of(launcher.toAbsolutePath(), "serve")
                .env("SONOTRIAGE_ADMIN_PASSWORD", PASSWORD)
                .in(folder);
    }
}
