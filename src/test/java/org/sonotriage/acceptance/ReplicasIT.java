package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.testing.Certificates;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.MoodyPacs;
import org.sonotriage.testing.OutsidePostgres;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** Three replicas on one outside PostgreSQL and one data folder, with mutual TLS on both sides. */
class ReplicasIT {
    @TempDir
    Path folder;

    private final List<Served> replicas = new ArrayList<>();
    private Certificates certificates;
    private OutsidePostgres postgres;
    private MoodyPacs pacs;

    @BeforeEach
    void start() throws IOException {
        certificates = new Certificates(folder.resolve("tls"));
        postgres = new OutsidePostgres(folder.resolve("postgres"));
        pacs = new MoodyPacs(
                new DicomServer.Options(8, Duration.ofMinutes(1), certificates.context(certificates.local), true));
        Stream.generate(() -> serve("postgres", "data"))
                .limit(3)
                .map(Served::launch)
                .toList()
                .forEach(replica -> replicas.add(replica));
        replicas.forEach(Served::awaitReady);
    }

    @AfterEach
    void stop() throws IOException {
        replicas.forEach(replica -> replica.process().kill());
        if (pacs != null) {
            pacs.close();
            postgres.close();
        }
    }

    @Test
    void theyOutliveEachOtherAndTheirDatabaseAndABackup() throws IOException {
        aStrangersCertificateIsRefused();
        oneStudySpreadOverAllGetsOneCompleteReportThoughOneIsKilled();
        anUnreachableDatabaseRefusesImagesUntilItIsBack();
        aBackupIsRestoredElsewhereAndFinishesItsWork();
    }

    private void aStrangersCertificateIsRefused() throws IOException {
        Served replica = replicas.get(0);
        for (SSLContext wrong :
                Arrays.asList(certificates.context(certificates.stranger), certificates.anonymous(), null)) {
            assertThatThrownBy(() -> client(replica, wrong).echo()).isInstanceOf(UnreachableException.class);
        }
        replica.process().awaitOutput("the TLS handshake failed");
    }

    private void oneStudySpreadOverAllGetsOneCompleteReportThoughOneIsKilled() throws IOException {
        Scanner scanner = Scans.scanner();
        Set<String> sent = new HashSet<>();
        for (int i = 0; i < 18; i++) {
            sent.add(send(replicas.get(i % 3), scanner.capture(i == 17 ? Scans.MASS : Scans.PLAIN, 0.08)));
        }
        replicas.get(2).process().kill();

        DataSet report = awaitReports(1).get(0);
        assertThat(MoodyPacs.evidenceOf(report)).isEqualTo(sent);
        assertThat(report.text(Tag.SERIES_DESCRIPTION)).endsWith(" priority, analysed 18 of 18");
    }

    private void anUnreachableDatabaseRefusesImagesUntilItIsBack() throws IOException {
        Served replica = replicas.get(0);
        DataSet image = Scans.still(Scans.MASS);
        postgres.crash();
        assertThatThrownBy(() -> send(replica, image)).hasMessageContaining("A700");
        assertThat(Http.to(replica).get("/q/health/ready").statusCode()).isEqualTo(503);
        assertThat(Http.to(replica).get("/q/health/live").statusCode()).isEqualTo(200);
        assertThat(new Results(folder.resolve("data/spool")).files("", ""))
                .as("a refused image leaves no file")
                .hasSize(18);

        postgres.start();
        await().atMost(Run.PATIENCE)
                .ignoreExceptions()
                .until(() -> !send(replica, image).isEmpty());
        awaitReports(2);
        assertThat(replica.process().output()).doesNotContain("SIMULATED-PATIENT", "\tat ");
    }

    /** As docs/backup.md has it: the database first, and then the folder, while the service runs. */
    private void aBackupIsRestoredElsewhereAndFinishesItsWork() throws IOException {
        pacs.be(MoodyPacs.Mood.DOWN);
        String unreported = send(replicas.get(1), Scans.still(Scans.MASS));
        postgres.run("pg_dump", "--format=custom", "--file=sonotriage.dump", "postgres");
        Run.of("cp", "-a", "data", "restored").in(folder).finish().succeeded();
        replicas.forEach(Served::close);
        PathUtils.deleteDirectory(folder.resolve("data"));

        postgres.run("createdb", "restored");
        postgres.run("pg_restore", "--dbname=restored", "sonotriage.dump");
        pacs.be(MoodyPacs.Mood.WELL);
        replicas.add(Served.start(serve("restored", "restored")));
        assertThat(MoodyPacs.evidenceOf(awaitReports(3).get(2))).containsExactly(unreported);
    }

    private Run serve(String database, String data) {
        return postgres.use(database, Run.sonotriage("serve", "--data", folder.resolve(data), "--pacs", pacs.address()))
                .with("--quiet-period", "5s")
                .env("SONOTRIAGE_RESULTS", "seg,sr")
                .env("SONOTRIAGE_PACS_TLS", "true")
                .env("SONOTRIAGE_DICOM_TLS", "mutual")
                .env(
                        "SONOTRIAGE_TLS_CERTIFICATE",
                        certificates.local.certificate().toString())
                .env("SONOTRIAGE_TLS_KEY", certificates.local.key().toString())
                .env("SONOTRIAGE_TLS_TRUSTED", certificates.authority.toString());
    }

    private String send(Served replica, DataSet image) throws IOException {
        client(replica, certificates.context(certificates.local)).store(DicomFile.of(image));
        return image.text(Tag.SOP_INSTANCE_UID);
    }

    private static DicomClient client(Served replica, SSLContext tls) {
        return new DicomClient("SCANNER", new Peer("SONOTRIAGE", "127.0.0.1", replica.dicomPort()), Run.PATIENCE, tls);
    }

    private List<DataSet> awaitReports(int count) {
        await().atMost(Run.PATIENCE).until(() -> pacs.reports().size() >= count);
        assertThat(pacs.reports()).hasSize(count);
        return pacs.reports();
    }
}
