package org.sonotriage.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.delivery.Parcel;
import org.sonotriage.delivery.StowDestination;
import org.sonotriage.delivery.Tls;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.Content;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Ris;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;
import org.sonotriage.testing.Trace;

/** One service among a PACS, an archive and a RIS, with its system calls traced from start to end. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HospitalIT {
    private static final int FIRST_IMAGES = 4;

    @TempDir
    static Path folder;

    static Orthanc orthanc;
    static Ris ris;
    static Served service;
    static Http administrator;
    static int databasePort;

    @BeforeAll
    static void start() throws IOException {
        orthanc = new Orthanc(folder.resolve("orthanc"));
        ris = new Ris(folder.resolve("ris"));
        Files.writeString(
                Files.createDirectories(folder.resolve("config")).resolve("application.properties"),
                """
                sonotriage.callers=SCANNER@127.0.0.1,ORTHANC@127.0.0.0/8
                sonotriage.pacs=%s
                sonotriage.results=seg,sr
                sonotriage.hl7=%s
                sonotriage.destinations.web.stow=%s
                sonotriage.destinations.web.results=key-objects
                sonotriage.destinations.archive.folder=archive
                sonotriage.destinations.archive.results=sr
                sonotriage.destinations.archive.originals=true
                """.formatted(orthanc.address(), ris.address(), orthanc.uri("/dicom-web")));
        service = Served.start(Trace.recording(folder.resolve("trace"))
                .with(Path.of("sonotriage").toAbsolutePath(), "serve")
                .in(folder));
        databasePort = Integer.parseInt(Files.readAllLines(folder.resolve("data/database/cluster/postmaster.pid"))
                .get(3));
        administrator = Http.to(service).logIn("admin", Http.firstPassword(folder.resolve("data")));
    }

    @AfterAll
    static void stop() {
        Stream.of(service, ris, orthanc).filter(Objects::nonNull).forEach(HospitalIT::closeQuietly);
    }

    @Test
    @Order(1)
    void eachSuccessComesAfterTheSyncsAndTheCommit() throws IOException {
        Scanner scanner = Scans.scanner();
        for (int i = 0; i < FIRST_IMAGES; i++) {
            service.send(scanner.capture(Scans.PLAIN, 0.08));
        }
        orthanc.awaitResults(scanner.studyUid());

        Trace trace = Trace.read(folder.resolve("trace"));
        List<Trace.Call> answers =
                trace.matching("^write\\(\\d+<TCP[^>]*:" + service.dicomPort() + "->[^\"]*\"\\\\4\\\\0");
        assertThat(answers).hasSize(FIRST_IMAGES).allSatisfy(answer -> {
            Trace.Call commit = trace.before(answer, "^write\\(\\d+<TCP.*:" + databasePort + "]>");
            Trace.Call lastWrite = trace.before(commit, "^write\\(\\d+<.*/spool/.*\\.dcm>");
            Path file = Path.of(lastWrite.text().replaceAll("^write\\(\\d+<(.*?\\.dcm)>.*", "$1"));
            for (Path synced : List.of(file, file.getParent())) {
                assertThat(trace.matching("^fsync\\(\\d+<" + Pattern.quote(synced.toString()) + ">.*= 0"))
                        .anyMatch(sync -> sync.started() > lastWrite.returned() && sync.returned() < commit.started());
            }
            String session = commit.text().replaceAll(".*?:(\\d+)->.*", "$1");
            Trace.Call committed = trace.matching("^sendto\\(\\d+<TCP.*:" + session + "]>.*COMMIT").stream()
                    .filter(call -> call.started() > commit.started())
                    .findFirst()
                    .orElseThrow();
            assertThat(committed.started()).isLessThan(answer.started());
            assertThat(trace.matching("^f(data)?sync\\(\\d+<.*/pg_wal/.*= 0"))
                    .anyMatch(sync -> sync.started() > commit.started() && sync.returned() < committed.started());
        });
    }

    @Test
    void aPacsThatForwardsEveryStableStudyCausesNoLoop() throws IOException {
        orthanc.forwardStableStudiesTo(service.dicomPort());
        Scanner scanner = Scans.scanner();
        orthanc.upload(scanner.capture(Scans.MASS, 0.08));
        orthanc.upload(scanner.capture(Scans.PLAIN, 0.08));
        orthanc.awaitForwarded(scanner.studyUid(), 5);
        orthanc.stopForwarding();
        Scanner later = Scans.scanner();
        service.send(later.capture(Scans.PLAIN, 0.08));
        orthanc.awaitResults(later.studyUid());

        assertThat(orthanc.awaitResults(scanner.studyUid()))
                .extracting(object -> object.text(Tag.MODALITY))
                .containsExactlyInAnyOrder("US", "US", "SEG", "SR", "KO");
        assertThat(service.process().output()).containsOnlyOnce("Study " + scanner.studyUid() + " is ");
    }

    @Test
    void theRisHearsOfAnUrgentStudyThoughItFirstRefuses() throws IOException {
        ris.answer("AE");
        Scanner scanner = Scans.scanner();
        service.send(scanner.capture(Scans.MASS, 0.08)
                .put(Tag.ACCESSION_NUMBER, "ACC|1^2")
                .put(Tag.PATIENT_NAME, "O'X|Y~&^Z"));
        await().atMost(Run.PATIENCE)
                .until(() -> administrator.get("/operations").body().contains("AE"));
        ris.awaitMessages(1);
        ris.answer("AA");
        await().atMost(Run.PATIENCE)
                .until(() -> ris.received().stream()
                        .anyMatch(message -> message.answer().equals("AA")));

        assertThat(ris.received().stream().map(Ris.Message::text).distinct())
                .as("a retry is the same message")
                .hasSize(1);
        assertThat(ris.received().get(0))
                .extracting(
                        Ris.Message::priority,
                        Ris.Message::urgency,
                        Ris.Message::accession,
                        Ris.Message::studyUid,
                        Ris.Message::familyName)
                .containsExactly("HIGH", "A", "ACC|1^2", scanner.studyUid(), "O'X|Y~&");
    }

    @Test
    void stowTakesImagesFromASenderTokenAndTheirOriginalsAreForwarded() throws IOException {
        var scanner = new Scanner("SIMULATED-PATIENT", "US");
        byte[] image = DicomFile.of(scanner.capture(Scans.PLAIN, 0.08).put(Tag.BODY_PART_EXAMINED, ""))
                .toBytes();
        assertThatThrownBy(() -> stow(Http.to(service), image)).hasMessageContaining("401");
        assertThatThrownBy(() -> stow(administrator.token("viewer", "READER"), image))
                .hasMessageContaining("403");

        stow(administrator.token("modality", "SENDER"), image);
        assertThat(orthanc.awaitResults(scanner.studyUid())).hasSize(1);
        var archive = new Results(folder.resolve("archive"));
        await().atMost(Run.PATIENCE)
                .until(() -> archive.files(scanner.studyUid(), "").size() == 2);
        assertThat(archive.files(scanner.studyUid(), "US").get(0)).hasBinaryContent(image);
    }

    @Test
    void onlyStowTakesALargeBody() throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), service.httpPort())) {
            socket.setSoTimeout((int) Run.PATIENCE.toMillis());
            socket.getOutputStream()
                    .write("POST /login HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2000000\r\n\r\n"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
        DataSet cine = Scans.cine(new Scanner("SIMULATED-PATIENT", "US THYROID"), Collections.nCopies(50, Scans.PLAIN));
        stow(
                administrator.token("loops", "SENDER"),
                DicomFile.of(cine.put(Tag.BODY_PART_EXAMINED, "THYROID")).toBytes());
    }

    @Test
    void sixtyFourAssociationsAreServedAtOnce() throws IOException {
        var thyroid = new Scanner("SIMULATED-PATIENT", "US THYROID");
        var associated = new Phaser(64);
        Stream.generate(() -> thyroid.capture(Scans.PLAIN, 0.08).put(Tag.BODY_PART_EXAMINED, "THYROID"))
                .limit(64)
                .map(image -> CompletableFuture.runAsync(
                        () -> storeOnceAllAreIn(image, associated), task -> new Thread(task).start()))
                .toList()
                .forEach(store -> store.orTimeout(Run.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        .join());

        service.process().awaitOutput("Study " + thyroid.studyUid() + " is NOT_APPLICABLE, analysed 0 of 64");
    }

    @Test
    void strangersAndHostileUidsAreRefused() {
        var stranger = new DicomClient("STRANGER", new Peer("SONOTRIAGE", "127.0.0.1", service.dicomPort()));
        assertThatThrownBy(stranger::echo).hasMessageContaining("does not know the calling AE title");
        await().atMost(Run.PATIENCE)
                .until(() -> administrator
                        .get("/operations")
                        .body()
                        .contains("sonotriage.callers=SCANNER@127.0.0.1,ORTHANC@127.0.0.0/8,STRANGER@127.0.0.1"));

        for (Tag uid : List.of(Tag.STUDY_INSTANCE_UID, Tag.SERIES_INSTANCE_UID, Tag.SOP_INSTANCE_UID)) {
            assertThatThrownBy(() -> service.send(Scans.still(Scans.PLAIN).put(uid, "../../escaped")))
                    .hasMessageContaining("C000");
        }
        service.process().awaitOutput("one of its UIDs holds a slash");
    }

    @Test
    void checkTestsEveryPartBesideTheServiceAndSaysWhatToMend() {
        int nobody = Run.freePort();
        Run check = Run.sonotriage("check", "--hl7", "127.0.0.1:" + nobody)
                .in(folder)
                .finish();

        assertThat(check.exitCode()).isEqualTo(1);
        assertThat(check.output())
                .contains(
                        "ok      pack: default",
                        "ok      database: embedded",
                        "ok      destination main",
                        "ok      destination web",
                        "ok      destination archive",
                        "1 of the checks failed")
                .containsPattern("FAILED  destination hl7: .*" + nobody + ".*refused");
    }

    @Test
    void aForgottenPasswordCanBeReset() {
        administrator.submit("/access/users", "name", "forgetful", "role", "READER");
        String output = Run.sonotriage("reset-password", "forgetful")
                .in(folder)
                .finish()
                .succeeded()
                .output();

        Http.to(service).logIn("forgetful", output.strip());
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void itKeepsPatientsAndFilesToItselfAndStopsGracefully() throws IOException {
        String metrics = Http.to(service).get("/q/metrics").body();
        assertThat(metrics)
                .containsPattern("sonotriage_queue_depth\\{destination=\"hl7\",queue=\"delivery\",?} 0")
                .containsPattern("sonotriage_queue_age_seconds\\{destination=\"\",queue=\"analysis\",?} \\d")
                .containsPattern("sonotriage_stage_seconds_count\\{stage=\"analysis\",?} [1-9]")
                .containsPattern("sonotriage_failures_total\\{stage=\"delivery\",?} [1-9]")
                .contains("sonotriage_image_score_bucket{scanner=\"Sonotriage demo\"");
        service.close();

        assertThat(metrics
                        + service.process().output()
                        + Files.readString(folder.resolve("data/database/postgres.log")))
                .doesNotContain("SIMULATED-PATIENT", "O'X", "ACC|", "\tat ");
        assertThat(service.process().output()).doesNotContain("ERROR");
        try (Stream<Path> data = Files.walk(folder.resolve("data"));
                Stream<Path> archive = Files.walk(folder.resolve("archive"))) {
            assertThat(Stream.concat(data, archive).filter(file -> !Files.isSymbolicLink(file)))
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .as(file.toString())
                            .endsWith("------"));
        }
        assertThat(Trace.read(folder.resolve("trace")).addresses())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(databasePort, orthanc.dicomPort, orthanc.httpPort, ris.port)
                                .map(port -> "127.0.0.1:" + port)
                                .toList());
    }

    /** The client reads past the file's head only after its association is accepted. */
    private static void storeOnceAllAreIn(DataSet image, Phaser associated) {
        byte[] file = DicomFile.of(image).toBytes();
        InputStream gate = new InputStream() {
            @Override
            public int read() {
                associated.arriveAndAwaitAdvance();
                return -1;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return read();
            }
        };
        var parts = List.of(
                new ByteArrayInputStream(file, 0, 1000), gate, new ByteArrayInputStream(file, 1000, file.length));
        try {
            var sent = new SequenceInputStream(Collections.enumeration(parts));
            service.calledAs("SONOTRIAGE").store(DicomFile.readHead(sent), syntax -> new Content(file.length, sent));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void stow(Http sender, byte[] image) throws IOException {
        new StowDestination(
                        URI.create("http://127.0.0.1:" + service.httpPort() + "/dicom-web/breast"),
                        Optional.ofNullable(sender.headers.get("Authorization")),
                        Tls.context(Optional.empty(), Optional.empty(), Optional.empty()))
                .deliver(Parcel.of(image));
    }

    private static void closeQuietly(AutoCloseable peer) {
        try {
            peer.close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
