package org.sonotriage.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.testing.Archive;
import org.sonotriage.testing.Certificates;
import org.sonotriage.testing.Certificates.Identity;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Storescp;

class TlsTest {
    @TempDir
    static Path folder;

    private static Certificates pem;

    @BeforeAll
    static void issue() throws IOException {
        pem = new Certificates(folder);
    }

    @Test
    void keysAreReadInEachUsualForm() throws IOException {
        pem.openssl("ec -in local.key -out sec1.key");
        pem.openssl("req -x509 -noenc -newkey rsa:2048 -subj /CN=rsa -keyout rsa.key -out rsa.pem");
        pem.openssl("rsa -in rsa.key -traditional -out pkcs1.key");
        Files.writeString(
                folder.resolve("chain.pem"),
                Files.readString(pem.local.certificate()) + Files.readString(pem.authority));
        assertThat(List.of(read("chain.pem", "sec1.key"), read("rsa.pem", "rsa.key"), read("rsa.pem", "pkcs1.key")))
                .allMatch(context -> context.getProtocol().equals("TLS"));
        assertThatThrownBy(() -> read("local.pem", "rsa.key")).hasMessageContaining("rsa.key");
    }

    @Test
    void aMistakeInTheFilesIsNamed() {
        pem.openssl("x509 -in stranger.pem -key stranger.key -days -1 -out expired.pem");
        pem.openssl("pkcs8 -topk8 -in local.key -passout pass:secret -out encrypted.key");
        assertThatThrownBy(() -> read("local.pem", "absent.key")).hasMessageContaining("absent.key is missing");
        assertThatThrownBy(() -> read("local.pem", "stranger.key")).hasMessageContaining("does not match");
        assertThatThrownBy(() -> read("expired.pem", "stranger.key")).hasMessageContaining("expired at");
        assertThatThrownBy(() -> read("local.key", "local.pem")).hasMessageContaining("holds no certificate");
        assertThatThrownBy(() -> read("local.pem", "encrypted.key")).hasMessageContaining("no unencrypted");
    }

    @Test
    void dcmtkStoresHereOnlyWithATrustedCertificate() throws IOException {
        var archive = new Archive();
        Path image = Scans.write(Scans.still(Scans.PLAIN), folder.resolve("image.dcm"));
        try (var server = serve(pem.local, true, archive)) {
            new Socket(InetAddress.getLoopbackAddress(), server.port()).close();
            storescu(server, image, "+tls", pem.local.key(), pem.local.certificate(), "+cf", pem.authority)
                    .succeeded();
            assertThat(archive.failedHandshakes)
                    .as("a port probe is no failed handshake")
                    .isEmpty();
            assertThat(List.of(
                            storescu(
                                    server,
                                    image,
                                    "+tls",
                                    pem.stranger.key(),
                                    pem.stranger.certificate(),
                                    "+cf",
                                    pem.authority),
                            storescu(server, image, "+tla", "+cf", pem.authority),
                            storescu(server, image)))
                    .noneMatch(run -> run.exitCode() == 0);
            await().until(() -> archive.failedHandshakes.size() == 3);
        }
        assertThat(archive.stored).hasSize(1);
        assertThat(archive.failedHandshakes)
                .anyMatch(why -> why.contains("not trusted"))
                .anyMatch(why -> why.contains("without TLS"));
    }

    @Test
    void dcmtkTakesObjectsOnlyFromOurTrustedCertificate(@TempDir Path received) throws IOException {
        try (var pacs =
                new Storescp(received, "+tls", pem.local.key(), pem.local.certificate(), "+cf", pem.authority)) {
            client(pacs.port, pem.context(pem.local)).store(DicomFile.of(Scans.still(Scans.PLAIN)));
            assertThat(pacs.take()).isNotEmpty();
            for (SSLContext refused : Arrays.asList(pem.context(pem.stranger), pem.anonymous(), null)) {
                assertThatThrownBy(client(pacs.port, refused)::echo).isInstanceOf(UnreachableException.class);
            }
        }
    }

    @Test
    void aServerMustShowATrustedCertificateInItsOwnName() throws IOException {
        try (var right = serve(pem.local, false, new Archive());
                var stranger = serve(pem.stranger, false, new Archive());
                var misnamed = serve(pem.elsewhere, false, new Archive())) {
            client(right.port(), pem.anonymous()).echo();
            assertThatThrownBy(client(stranger.port(), pem.anonymous())::echo)
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("not trusted");
            assertThatThrownBy(client(misnamed.port(), pem.anonymous())::echo)
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("subject alternative names");
        }
    }

    @Test
    void aWriteThatStallsUnderTlsIsGivenUpOn() throws IOException {
        var over = new CompletableFuture<Status>();
        var stalling = new Archive() {
            @Override
            public Status store(Request request) {
                return over.join();
            }
        };
        DataSet large = Scans.still(Scans.PLAIN).put(Tag.PIXEL_DATA, Vr.OB, new byte[24 << 20]);
        try (var server = serve(pem.local, false, stalling)) {
            var client = new DicomClient(
                    "US", new Peer("PACS", "127.0.0.1", server.port()), Duration.ofSeconds(2), pem.anonymous());
            try {
                assertThatThrownBy(() -> client.store(DicomFile.of(large)))
                        .isInstanceOf(DicomException.class)
                        .hasMessageEndingWith("no answer within 2 s");
            } finally {
                over.complete(Status.SUCCESS);
            }
        }
    }

    private static SSLContext read(String certificate, String key) throws IOException {
        return pem.context(new Identity(folder.resolve(certificate), folder.resolve(key)));
    }

    private static DicomServer serve(Identity identity, boolean mutual, Archive archive) throws IOException {
        var server = DicomServer.bind(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new DicomServer.Options(8, Run.PATIENCE, pem.context(identity), mutual));
        server.start(archive);
        return server;
    }

    private static DicomClient client(int port, SSLContext tls) {
        return new DicomClient("SONOTRIAGE", new Peer("PACS", "127.0.0.1", port), Run.PATIENCE, tls);
    }

    private static Run storescu(DicomServer server, Path image, Object... options) {
        return Run.of(Peers.program("storescu"), "-R")
                .with(options)
                .with("127.0.0.1", server.port(), image)
                .finish();
    }
}
