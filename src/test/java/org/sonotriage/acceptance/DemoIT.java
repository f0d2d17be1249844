package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;

class DemoIT {
    @Test
    void theDemoFindsTheSimulatedMassAndIgnoresTheSitesSettings(@TempDir Path temporary) throws IOException {
        String output;
        try (Run demo = Run.sonotriage("demo")
                .env("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary)
                .env("SONOTRIAGE_PACS", "PACS@127.0.0.1:" + Run.freePort())
                .env("QUARKUS_DATASOURCE_JDBC_URL", "jdbc:postgresql://127.0.0.1:" + Run.freePort() + "/site")
                .start()) {
            output = demo.awaitOutput("Ctrl-C").output();
            Matcher invitation = Pattern.compile("is at (\\S+)\\sLog in as (\\S+) with the password (\\S+)")
                    .matcher(output);
            assertThat(invitation.find()).as(output).isTrue();
            Http reader = new Http(URI.create(invitation.group(1)), HttpClient.newHttpClient())
                    .logIn(invitation.group(2), invitation.group(3));
            assertThat(reader.get("/").body())
                    .containsSubsequence("SIMULATED-3", "SIMULATED-2")
                    .contains("SIMULATED-1");
        }

        assertThat(output)
                .contains("SIMULATED", "are in " + temporary)
                .containsPattern("reading order:\\sHIGH +a simulated irregular mass")
                .containsPattern("Right breast, 2 o'clock, 5 cm from the nipple: irregular.* \\d+ x \\d+ x \\d+ mm")
                .doesNotContain("WARN");
        assertThat(new Results(temporary).files("", "SR")).hasSize(3);
        assertThat(new Results(temporary).files("", "SEG")).hasSize(2);
        try (Stream<Path> left = Files.walk(temporary, 2)) {
            assertThat(left).noneMatch(path -> path.endsWith("database") || path.endsWith("spool"));
        }
    }
}
