package org.sonotriage.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.report.Software;
import org.sonotriage.store.postgres.EmbeddedPostgres;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

/** The archive and the image's contents, away from the checkout, read-only, and never as root. */
class ReleaseIT {
    private static Path archive;

    private final int dicomPort = Run.freePort();
    private final int httpPort = Run.freePort();
    private final int pacsDicomPort = Run.freePort();
    private final int pacsHttpPort = Run.freePort();

    @TempDir
    Path root;

    @BeforeAll
    static void release() {
        List<String> said =
                Run.of(".ci/release").finish().succeeded().output().lines().toList();
        archive = Path.of(said.get(said.size() - 1));
    }

    @BeforeEach
    void letOthersIn() throws IOException {
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    @Test
    void theArchiveAnalysesFromAnotherFolderThroughALink() throws IOException {
        Path programs = Files.createDirectory(root.resolve("our programs"));
        Run.of("tar", "-xf", archive, "-C", programs).finish().succeeded();
        Path home = programs.resolve("sonotriage-" + Software.VERSION);
        makeReadOnly(home);
        Path link = Files.createSymbolicLink(root.resolve("link"), root.relativize(home.resolve("sonotriage")));
        Path work = writable("/work");
        Scans.write(Scans.still(Scans.MASS), work.resolve("mass.dcm"));

        asTheImagesUser()
                .with(link, "analyze", "mass.dcm", "--out", "out")
                .env("SONOTRIAGE_CUDA", "1")
                .in(work)
                .finish()
                .succeeded();

        var results = new Results(work.resolve("out"));
        assertThat(results.image("mass.dcm").get("lesions")).hasSize(1);
        assertThat(results.files("", "SEG")).hasSize(1);
        assertThat(List.of("LICENSE", "NOTICE", "docs/setup.md", "models/training/trainer/__main__.py"))
                .allSatisfy(file -> assertThat(home.resolve(file)).isRegularFile());
    }

    @ParameterizedTest
    @CsvSource({
        "'', -XX:MaxHeapSize=536870912, -XX:+UseSerialGC",
        "-Xmx1g -XX:+UseG1GC, -XX:MaxHeapSize=1073741824, -XX:+UseG1GC",
        "-Xms600m, -XX:InitialHeapSize=629145600, -XX:+UseSerialGC"
    })
    void theServiceHasASmallHeapUnlessTheUserChooses(String options, String heap, String collector) {
        Run service = Run.sonotriage("serve", "--version")
                .env("JAVA_OPTS", options + " -XX:+PrintCommandLineFlags")
                .finish();

        assertThat(service.succeeded().output()).contains(heap, collector);
    }

    @Test
    void theImageAsComposedReportsAStudyThatReachedThePacsWhileItWasDown() throws Exception {
        JsonNode composed = Tools.composeServices().get("sonotriage");
        DataSet image = Scans.still(Scans.MASS);
        String series = "/dicom-web/studies/" + image.text(Tag.STUDY_INSTANCE_UID) + "/series";

        try (var database = EmbeddedPostgres.start(root.resolve("postgres"));
                Run pacs = composedPacs()) {
            Run.of(Peers.program("storescu"), "127.0.0.1", pacsDicomPort, Scans.write(image, root.resolve("in.dcm")))
                    .finish()
                    .succeeded();
            Map<String, String> environment = new HashMap<>();
            composed.get("environment")
                    .properties()
                    .forEach(each -> environment.put(
                            each.getKey(), onLoopback(each.getValue().asText())));
            environment.putAll(Map.of(
                    "QUARKUS_DATASOURCE_JDBC_URL", database.database().url(),
                    "QUARKUS_DATASOURCE_PASSWORD", database.database().password(),
                    "SONOTRIAGE_DICOM_PORT", String.valueOf(dicomPort),
                    "SONOTRIAGE_HTTP_PORT", String.valueOf(httpPort),
                    "SONOTRIAGE_QUIET_PERIOD", "1s"));
            await().atMost(Run.PATIENCE).until(() -> ask("/jobs?expand", "").contains("Failure"));
            assertThat(healthCheck(composed)).isNotZero();

            try (Run service = container(environment).start().awaitOutput("Ready as")) {
                await().atMost(Run.PATIENCE).until(() -> healthCheck(composed) == 0);
                // Debian's Orthanc is too old to call this by itself.
                ask("/tools/execute-script", "OnHeartBeat()");
                await().atMost(Run.PATIENCE).until(() -> ask(series, "").contains("\"SR\""));

                assertThat(ask(series, "")).contains("\"SEG\"");
                assertThat(service.output()).contains("analysed 1 of 1");
                assertThat(pacs.output()).doesNotContain("Lua error");
                assertThat(at(Dockerfile.read().only("VOLUME")).resolve("spool"))
                        .isNotEmptyDirectory();
            }
        }
    }

    /** Does under the test's folder what the Dockerfile does under /. */
    private Run container(Map<String, String> environment) throws IOException {
        Dockerfile image = Dockerfile.read();
        String[] copy = image.only("COPY --from=build").split(" ", 2);
        Path built = Path.of("/src").relativize(Path.of(copy[0]));
        Path home = Files.createDirectories(at(copy[1]));
        try (var matches =
                Files.newDirectoryStream(built.getParent(), built.getFileName().toString())) {
            matches.forEach(
                    match -> Run.of("cp", "-R", match + "/.", home).finish().succeeded());
        }
        makeReadOnly(home);
        writable(image.only("VOLUME"));

        Run container = asTheImagesUser().in(at(image.only("WORKDIR")));
        image.words("ENTRYPOINT").forEach(word -> container.with(underRoot(word)));
        image.words("CMD").forEach(container::with);
        image.all("ENV").stream()
                .map(variable -> variable.split("=", 2))
                .forEach(variable -> container.env(variable[0], underRoot(variable[1])));
        environment.forEach(container::env);
        return container;
    }

    private Run composedPacs() throws IOException {
        Path folder = Files.createDirectory(root.resolve("orthanc"));
        String composed = Files.readString(Path.of("docker/orthanc/orthanc.json"))
                .replace(
                        "/etc/orthanc",
                        Path.of("docker/orthanc").toAbsolutePath().toString())
                .replace("\"sonotriage\", 11112", "\"127.0.0.1\", " + dicomPort);
        var json = new ObjectMapper();
        json.writeValue(
                folder.resolve("orthanc.json").toFile(),
                json.readerForUpdating(json.readTree(composed)).readValue("""
                        {"DicomPort": %d, "HttpPort": %d, "Plugins": ["%s"], "StableAge": 1, "ExecuteLuaEnabled": true,
                         "RemoteAccessAllowed": false}""".formatted(
                        pacsDicomPort, pacsHttpPort, Peers.file("/usr/share/orthanc/plugins/libOrthancDicomWeb.so"))));
        return Run.of(Peers.program("Orthanc"), folder.resolve("orthanc.json"))
                .env("PACS_PASSWORD", Tools.PASSWORDS.get("PACS_PASSWORD"))
                .start()
                .awaitOutput("Orthanc has started");
    }

    /** Asks the PACS: a GET, or a POST if there is a body. */
    private String ask(String path, String body) throws IOException, InterruptedException {
        byte[] login = ("admin:" + Tools.PASSWORDS.get("PACS_PASSWORD")).getBytes(UTF_8);
        HttpResponse<String> answer = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + pacsHttpPort + path))
                                .version(HttpClient.Version.HTTP_1_1)
                                .header(
                                        "Authorization",
                                        "Basic " + Base64.getEncoder().encodeToString(login))
                                .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    private int healthCheck(JsonNode service) {
        Run check = Run.of();
        service.at("/healthcheck/test")
                .valueStream()
                .skip(1)
                .forEach(word -> check.with(word.asText().replace("8080", String.valueOf(httpPort))));
        return check.finish().exitCode();
    }

    private String onLoopback(String setting) {
        return setting.replace("@orthanc", "@127.0.0.1").replace(":4242", ":" + pacsDicomPort);
    }

    /** Only root can become another user, and any other user will do as it is. */
    private Run asTheImagesUser() throws IOException {
        String[] ids = Dockerfile.read().only("USER").split(":");
        assertThat(ids).allMatch(id -> Integer.parseInt(id) > 0);
        Path temporary = writable("/tmp");
        return (System.getProperty("user.name").equals("root")
                        ? Run.of("setpriv", "--reuid", ids[0], "--regid", ids[1], "--clear-groups")
                        : Run.of("env"))
                .env("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary + " -Duser.home=" + temporary);
    }

    private Path writable(String path) throws IOException {
        return Files.setPosixFilePermissions(
                Files.createDirectories(at(path)), PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    private static void makeReadOnly(Path folder) {
        Run.of("chmod", "-R", "a-w", folder).finish().succeeded();
    }

    private String underRoot(String word) {
        return word.startsWith("/") ? at(word).toString() : word;
    }

    private Path at(String path) {
        return root.resolve(path.substring(1));
    }
}
