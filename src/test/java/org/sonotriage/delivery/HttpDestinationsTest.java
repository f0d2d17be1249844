package org.sonotriage.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.dicom.web.StowRequest;
import org.sonotriage.testing.Archive;
import org.sonotriage.testing.Certificates;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

class HttpDestinationsTest {
    private record Request(String path, Headers headers, String body) {}

    private static final Parcel JSON = Parcel.of("{\"patientName\":\"Müller\"}".getBytes(UTF_8));
    private static final List<Request> REQUESTS = new CopyOnWriteArrayList<>();

    @TempDir
    static Path folder;

    private static Certificates pem;
    private static HttpsServer server;
    private static volatile HttpHandler handler;

    private final byte[] image = DicomFile.of(Scans.still(Scans.PLAIN)).toBytes();

    @BeforeAll
    static void start() throws IOException {
        pem = new Certificates(folder);
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(pem.context(pem.local)));
        server.createContext("/", exchange -> handler.handle(exchange));
        server.start();
    }

    @AfterAll
    static void stop() {
        server.stop(0);
    }

    @Test
    void orthancStoresByStowAndOurIntakeReadsWhatOrthancWrites() throws IOException {
        try (var orthanc = new Orthanc(folder.resolve("orthanc"))) {
            var stow = new StowDestination(orthanc.uri("/dicom-web/"), Optional.empty(), pem.anonymous());
            stow.test();
            stow.deliver(Parcel.of(image));
            stow.deliver(Parcel.of(Files.write(folder.resolve("image.dcm"), image)));
            assertThatThrownBy(() -> stow.deliver(Parcel.of(Arrays.copyOf(image, 500))))
                    .isInstanceOf(IOException.class)
                    .isNotInstanceOf(UnreachableException.class);
            assertThatThrownBy(new StowDestination(orthanc.uri("/wrong"), Optional.empty(), pem.anonymous())::test)
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("check the URL");

            String study = DicomFile.read(ByteBuffer.wrap(image)).dataSet().text(Tag.STUDY_INSTANCE_UID);
            var retrieval = orthanc.uri("/dicom-web/studies/" + study).toURL().openConnection();
            retrieval.setRequestProperty("Accept", "multipart/related; type=\"application/dicom\"; transfer-syntax=*");
            var archive = new Archive();
            try (var body = retrieval.getInputStream()) {
                assertThat(StowRequest.receive(retrieval.getContentType(), body, archive)
                                .status())
                        .isEqualTo(200);
            }
            var sent = new ByteArrayInputStream(image);
            DicomFile.readHead(sent);
            assertThat(archive.stored).containsExactly(sent.readAllBytes());
        }
    }

    @Test
    void stowCountsOnlyAListedInstanceAsStored() throws IOException {
        var stow = new StowDestination(uri("/web?key=secret"), Optional.of("Bearer secret"), pem.anonymous());
        String failed = "{\"00081198\":{\"Value\":[{\"00081197\":{\"Value\":[%d]}}]}}";
        Map<String, Class<?>> failures = Map.of(
                "200 " + failed.formatted(0xA700),
                DicomException.class,
                "202 " + failed.formatted(0xB000),
                DicomException.class,
                "409 " + failed.formatted(0x0122),
                RefusedClassException.class,
                "415 no",
                RefusedClassException.class,
                "200 <html>Log in, secret</html>",
                IOException.class,
                "200 {}",
                IOException.class,
                "500 secret",
                IOException.class,
                "401 no",
                UnreachableException.class,
                "503 no",
                UnreachableException.class);
        failures.forEach((answer, failure) -> {
            answer(Integer.parseInt(answer.substring(0, 3)), answer.substring(4));
            assertThatThrownBy(() -> stow.deliver(Parcel.of(image)))
                    .as(answer)
                    .isExactlyInstanceOf(failure)
                    .hasMessageNotContaining("secret");
        });
        answer(202, "{\"00081199\":{\"Value\":[{}]}}");
        stow.deliver(Parcel.of(image));
        assertThat(REQUESTS.get(0).path()).isEqualTo("/web/studies?key=secret");
        assertThat(REQUESTS.get(0).headers().getFirst("Authorization")).isEqualTo("Bearer secret");
    }

    @Test
    void stowCountsAConflictAsStoredOnlyIfTheInstanceIsThereAlready() throws IOException {
        var stow = new StowDestination(uri("/"), Optional.empty(), pem.anonymous());
        String failed = "{\"00081198\":{\"Value\":[{\"00081197\":{\"Value\":[%d]}}]}}";
        for (int reason : List.of(45070, 0x0111)) {
            for (int status : List.of(202, 409)) {
                answer(status, failed.formatted(reason));
                stow.deliver(Parcel.of(image));
            }
        }
        // 45071 says only that another request is storing it.
        for (String body : List.of(failed.formatted(45071), failed.formatted(0x0110), "{}")) {
            answer(409, body);
            assertThatThrownBy(() -> stow.deliver(Parcel.of(image))).isInstanceOf(IOException.class);
        }
    }

    @Test
    void aStowServerThatRefusesTheSyntaxGetsTheObjectUncompressed() throws IOException {
        Path rle = Files.write(folder.resolve("rle.dcm"), image);
        Run.of(Peers.program("dcmcrle"), rle, rle).finish().succeeded();
        var archive = new Archive();
        handler = exchange -> {
            var response = StowRequest.receive(
                    exchange.getRequestHeaders().getFirst("Content-Type"),
                    exchange.getRequestBody(),
                    (head, dataSet) -> head.syntax() == TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN
                            ? archive.store(head, dataSet)
                            : new Status(0xC122, "transfer syntax not supported"));
            exchange.sendResponseHeaders(response.status(), 0);
            exchange.getResponseBody().write(response.json().getBytes(UTF_8));
            exchange.close();
        };

        new StowDestination(uri("/"), Optional.empty(), pem.anonymous()).deliver(Parcel.of(rle));

        assertThat(archive.stored)
                .map(bytes -> DicomFile.read(ByteBuffer.wrap(bytes)))
                .containsExactly(DicomFile.read(ByteBuffer.wrap(image)));
    }

    @Test
    void aLargeUploadThatIsTurnedAwayUnreadIsStillUnreachable() throws IOException {
        handler = exchange -> {
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
        };
        var stow = new StowDestination(uri("/"), Optional.empty(), pem.anonymous());
        assertThatThrownBy(() -> stow.deliver(Parcel.of(Arrays.copyOf(image, 24 << 20))))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("401");
    }

    @Test
    void aWebhookIsSignedAsOpensslSigns() throws IOException {
        var clock = Clock.fixed(Instant.ofEpochSecond(1_800_000_000), ZoneOffset.UTC);
        var webhook = new WebhookDestination(uri("/hook/token"), "secret", pem.anonymous(), clock);
        answer(200, "ok");
        webhook.test();
        webhook.deliver(JSON);
        assertThat(REQUESTS).hasSize(1);
        Headers headers = REQUESTS.get(0).headers();
        assertThat(headers.getFirst("Sonotriage-Timestamp")).isEqualTo("1800000000");
        Files.writeString(
                folder.resolve("signed"), "1800000000." + REQUESTS.get(0).body());
        pem.openssl("dgst -sha256 -hmac secret -r -out digest signed");
        assertThat(headers.getFirst("Sonotriage-Signature"))
                .isEqualTo(
                        "sha256=" + Files.readString(folder.resolve("digest")).substring(0, 64));
        assertThat(REQUESTS.get(0).body()).contains("Müller");
        assertThat(webhook.toString()).doesNotContain("token", "secret");
    }

    @Test
    void aWebhookFollowsNoRedirectAndTrustsNoStranger() throws IOException {
        var webhook = new WebhookDestination(uri("/"), "secret", pem.anonymous(), Clock.systemUTC());
        answer(500, "Müller");
        assertThatThrownBy(() -> webhook.deliver(JSON))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageNotContaining("Müller");
        answer(307, "moved");
        assertThatThrownBy(() -> webhook.deliver(JSON))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("redirect");
        var distrusting = new WebhookDestination(
                uri("/"),
                "secret",
                Tls.context(Optional.empty(), Optional.empty(), Optional.empty()),
                Clock.systemUTC());
        assertThatThrownBy(() -> distrusting.deliver(JSON))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("not trusted");
        var misnamed = new WebhookDestination(
                URI.create("https://localhost:" + server.getAddress().getPort()),
                "secret",
                pem.anonymous(),
                Clock.systemUTC());
        assertThatThrownBy(() -> misnamed.deliver(JSON))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("localhost found");
        assertThat(REQUESTS).hasSize(1);
    }

    private static URI uri(String path) {
        return URI.create("https://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    private static void answer(int status, String body) {
        REQUESTS.clear();
        handler = exchange -> {
            REQUESTS.add(new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Location", "/moved");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        };
    }
}
