package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.Content;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.testing.MoodyPacs;
import org.sonotriage.testing.MoodyPacs.Mood;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** The service is stopped while it receives, analyses and delivers. docs/development.md has the long form's command. */
class StopIT {
    private static final int STOPS = Integer.getInteger("stops", 1);

    @TempDir
    Path data;

    @TempDir
    Path temporary;

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

    @Test
    void sigtermLetsWorkFinishAndLogsNoErrorAndAKillLeavesNoLitter() throws IOException {
        try (var pacs = new MoodyPacs(DicomServer.Options.DEFAULT)) {
            for (int stop = 0; stop < STOPS; stop++) {
                pacs.be(stop % 4 == 0 ? Mood.SLOW : Mood.WELL);
                stopUnderLoad(start(pacs), pacs);
            }

            pacs.be(Mood.WELL);
            Served service = start(pacs);
            await().atMost(Run.PATIENCE.plusSeconds(STOPS))
                    .untilAsserted(() -> assertThat(
                                    pacs.reports().stream().flatMap(sr -> MoodyPacs.evidenceOf(sr).stream()))
                            .containsAll(acknowledged));
            service.process().kill();
            assertThat(pacs.stored.stream().map(object -> object.text(Tag.SOP_INSTANCE_UID)))
                    .as("a delivery that was cut off would be made again")
                    .doesNotHaveDuplicates();
            assertThat(PathUtils.sizeOfDirectory(temporary)).isLessThan(100_000);
            System.out.printf("%d stops: %d images acknowledged and reported%n", STOPS, acknowledged.size());
        } finally {
            Path pidFile = data.resolve("database/cluster/postmaster.pid");
            if (Files.exists(pidFile)) {
                ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0)))
                        .ifPresent(ProcessHandle::destroy);
                await().until(() -> Files.notExists(pidFile));
            }
        }
    }

    private Served start(MoodyPacs pacs) {
        return Served.start(Run.sonotriage("serve", "--data", data, "--pacs", pacs.address(), "--quiet-period", "0s")
                .env("JAVA_OPTS", System.getenv().getOrDefault("JAVA_OPTS", "") + " -Djava.io.tmpdir=" + temporary));
    }

    private void stopUnderLoad(Served service, MoodyPacs pacs) throws IOException {
        var scanner = CompletableFuture.runAsync(() -> sendUntilRefused(service));
        int delivered = pacs.stored.size();
        await().pollInterval(Duration.ofMillis(10)).atMost(Run.PATIENCE).until(() -> pacs.stored.size() > delivered);

        DataSet slow = Scans.still(Scans.PLAIN);
        byte[] file = DicomFile.of(slow).toBytes();
        int most = file.length - 1000;
        InputStream rest = new ByteArrayInputStream(file, most, 1000) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                if (available() == 1000) {
                    pause(300 + random.nextInt(500));
                    ProcessHandle.of(service.process().pid()).orElseThrow().destroy();
                    pause(random.nextInt(800));
                }
                return super.read(into, offset, length);
            }
        };
        var sent = new SequenceInputStream(new ByteArrayInputStream(file, 0, most), rest);
        service.calledAs("SONOTRIAGE").store(DicomFile.readHead(sent), syntax -> new Content(file.length, sent));
        acknowledged.add(slow.text(Tag.SOP_INSTANCE_UID));

        service.close();
        scanner.join();
        assertThat(service.process().output()).doesNotContain("ERROR", "WARN", "Exception", "sonotriage: ");
        assertThat(service.process().exitCode()).isZero();
    }

    private void sendUntilRefused(Served service) {
        try {
            for (int i = 0; ; i++) {
                DataSet image = Scans.still(i % 4 == 0 ? Scans.MASS : Scans.PLAIN);
                service.send(image);
                acknowledged.add(image.text(Tag.SOP_INSTANCE_UID));
                pause(200);
            }
        } catch (IOException stopped) {
            // That is how a scanner learns of it.
        }
    }

    private static void pause(int millis) {
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }
}
