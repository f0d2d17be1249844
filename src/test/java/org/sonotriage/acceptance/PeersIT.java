package org.sonotriage.acceptance;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** Awkward senders and archives cost no study. One PACS takes no SEG; the other hangs, or says "already stored". */
class PeersIT {
    private static final String ENHANCED_SR = "1.2.840.10008.5.1.4.1.1.88.22";
    private static final String PRIVATE_CLASS = "1.2.392.200036.9116.7.8.1.1.1";
    private static final Scanner HANGING = Scans.scanner();
    private static final int HANGING_PORT = Run.freePort();
    private static final int PLACES = 3;

    @TempDir
    static Path folder;

    private static Run withoutSeg;
    private static Run hangingPacs;
    private static Served service;
    private static Http administrator;

    @BeforeAll
    static void start() throws IOException {
        int port = Run.freePort();
        Path profile = Files.writeString(folder.resolve("dcmrecv.cfg"), """
                [[TransferSyntaxes]]
                [Plain]
                TransferSyntax1 = LittleEndianExplicit
                [[PresentationContexts]]
                [NoSeg]
                PresentationContext1 = VerificationSOPClass\\Plain
                PresentationContext2 = SecondaryCaptureImageStorage\\Plain
                PresentationContext3 = ComprehensiveSRStorage\\Plain
                [[Profiles]]
                [Old]
                PresentationContexts = NoSeg
                """);
        withoutSeg = Run.of(Peers.program("dcmrecv"), "-uca", "-dhl", "-xf", profile, "Old")
                .with("-od", Files.createDirectories(folder.resolve("pacs")), port)
                .start();
        hangingPacs = Run.of(Peers.python(), "src/test/python/hanging_pacs.py", HANGING_PORT, HANGING.studyUid())
                .start();
        service = Served.start(Run.sonotriage("serve", "--data", folder.resolve("data"))
                .with("--pacs", "OLD@127.0.0.1:" + port)
                .env("SONOTRIAGE_DESTINATIONS_SLOW_PACS", "SLOW@127.0.0.1:" + HANGING_PORT)
                .env("SONOTRIAGE_MAX_ASSOCIATIONS", "" + PLACES));
        hangingPacs.awaitOutput("listening");
        administrator = Http.to(service).logIn("admin", Http.firstPassword(folder.resolve("data")));
    }

    @AfterAll
    static void stop() {
        hangingPacs.close();
        service.close();
        withoutSeg.close();
    }

    @Test
    void orthancForwardsWholeStudiesWhateverElseTheyHold() throws IOException {
        List<Scanner> scanners = Stream.generate(Scans::scanner).limit(3).toList();
        try (var orthanc = new Orthanc(folder.resolve("orthanc"))) {
            orthanc.forwardStableStudiesTo(service.dicomPort());
            for (Scanner scanner : scanners) {
                orthanc.upload(other(scanner, ENHANCED_SR, "SR"));
                orthanc.upload(scanner.capture(Scans.PLAIN, 0.08));
                orthanc.upload(other(scanner, SopClass.MAMMOGRAPHY_IMAGE.uid(), "MG"));
            }
            scanners.forEach(scanner -> orthanc.awaitForwarded(scanner.studyUid(), 3));
        }
        scanners.forEach(scanner -> awaitOutcome(scanner, "ROUTINE, analysed 1 of 1"));
        assertThat(service.process().output()).doesNotContain("Refused what");
    }

    @Test
    void dcmtkGetsPastPrivateClassesAndASyntaxThatCannotBeRead() throws IOException {
        Scanner scanner = Scans.scanner();
        Path plain = Scans.write(scanner.capture(Scans.PLAIN, 0.08), folder.resolve("plain.dcm"));
        Path hevc = folder.resolve("hevc.dcm");
        Run.of(Peers.program("dcmcrle"), Scans.write(scanner.capture(Scans.MASS, 0.08), hevc), hevc)
                .finish()
                .succeeded();
        DataSet fragments = DicomFile.read(hevc).dataSet();
        Files.write(hevc, new DicomFile(TransferSyntax.of("1.2.840.10008.1.2.4.107"), fragments).toBytes());
        Path raw = Scans.write(other(scanner, PRIVATE_CLASS, "OT"), folder.resolve("raw.dcm"));

        Run.of(Peers.program("dcmsend"), "-aec", "SONOTRIAGE", "--decompress-never", "--no-uid-checks")
                .with("127.0.0.1", service.dicomPort(), raw, hevc)
                .finish()
                .succeeded();
        Path report = Scans.write(other(scanner, ENHANCED_SR, "SR"), folder.resolve("report.dcm"));
        service.storescu(report, plain).succeeded();

        awaitOutcome(scanner, "UNASSESSED, analysed 1 of 2; transfer syntax 1.2.840.10008.1.2.4.107 is not supported");
    }

    @Test
    void aPacsWithoutSegGetsTheRestAndCapturesInstead() throws IOException {
        Scanner scanner = Scans.scanner();
        service.send(scanner.capture(Scans.MASS, 0.08));

        await().atMost(Run.PATIENCE).ignoreExceptions().untilAsserted(() -> {
            try (Stream<Path> files = Files.list(folder.resolve("pacs"))) {
                assertThat(files.map(Results::read))
                        .filteredOn(
                                object -> object.text(Tag.STUDY_INSTANCE_UID).equals(scanner.studyUid()))
                        .map(object -> object.text(Tag.SERIES_DESCRIPTION).replaceAll(":.*", ""))
                        .containsExactlyInAnyOrder("Research AI", "Summary, Research AI", "Images, Research AI");
            }
        });
    }

    @Test
    void aPacsThatHangsOnOneStudyGetsTheNextWithoutATimeOutAndMayHaveItAlready() throws IOException {
        service.send(HANGING.capture(Scans.MASS, 0.08));
        hangingPacs.awaitOutput("hanging");
        Scanner next = Scans.scanner();
        service.send(next.capture(Scans.MASS, 0.08));

        String delivered = "Delivered the SR of study " + next.studyUid() + " to SLOW@";
        String log = service.process().awaitOutput(delivered).output();
        assertThat(log.substring(0, log.indexOf(delivered))).doesNotContain("no answer within");
    }

    @Test
    void idleAssociationsShowInHealthAndMetricsAndShutNoScannerOut() throws IOException {
        try (Run idlers = Run.of(Peers.python(), "src/test/python/idle_associations.py", service.dicomPort(), PLACES)
                .start()) {
            idlers.awaitOutput("idle\n");
            String health = Http.to(service).get("/q/health/well").body();
            String metrics = administrator.get("/q/metrics").body();

            service.storescu(Scans.write(Scans.still(Scans.PLAIN), folder.resolve("late.dcm")))
                    .succeeded();
            assertThat(health).containsIgnoringWhitespaces("\"idle\": " + PLACES);
            assertThat(metrics).contains("sonotriage_associations{state=\"idle\"} " + PLACES);
        }
    }

    @Test
    void stowToAStudysAddressTakesThatStudyAloneInAnyStorageClass() throws IOException {
        Http sender = administrator.token("modality", "SENDER");
        Scanner scanner = Scans.scanner();
        String path = "/studies/" + scanner.studyUid();
        DataSet stranger = Scans.still(Scans.PLAIN);
        DataSet unlabelled = scanner.capture(Scans.PLAIN, 0.08).put(Tag.STUDY_DESCRIPTION, "");

        assertThat(stow(sender, path, stranger)).isEqualTo(409);
        assertThat(stow(sender, path, other(scanner, PRIVATE_CLASS, "OT"))).isEqualTo(200);
        assertThat(stow(sender, "/breast" + path, stranger, unlabelled)).isEqualTo(202);

        awaitOutcome(scanner, "ROUTINE, analysed 1 of 1");
        assertThat(service.process().output()).doesNotContain(stranger.text(Tag.STUDY_INSTANCE_UID));
    }

    private static DataSet other(Scanner scanner, String sopClassUid, String modality) {
        return scanner.capture(Scans.PLAIN, 0.08)
                .put(Tag.SOP_CLASS_UID, sopClassUid)
                .put(Tag.SERIES_INSTANCE_UID, Uids.random())
                .put(Tag.MODALITY, modality);
    }

    private static void awaitOutcome(Scanner scanner, String outcome) {
        service.process().awaitOutput("Study " + scanner.studyUid() + " is " + outcome);
    }

    private static int stow(Http sender, String path, DataSet... objects) throws IOException {
        var body = new ByteArrayOutputStream();
        for (DataSet object : objects) {
            body.writeBytes("\r\n--fence\r\nContent-Type: application/dicom\r\n\r\n".getBytes(US_ASCII));
            body.writeBytes(DicomFile.of(object).toBytes());
        }
        body.writeBytes("\r\n--fence--\r\n".getBytes(US_ASCII));
        var request = (HttpURLConnection) URI.create("http://127.0.0.1:" + service.httpPort() + "/dicom-web" + path)
                .toURL()
                .openConnection();
        sender.headers.forEach(request::setRequestProperty);
        request.setRequestProperty("Content-Type", "multipart/related; type=\"application/dicom\"; boundary=fence");
        request.setDoOutput(true);
        body.writeTo(request.getOutputStream());
        return request.getResponseCode();
    }
}
