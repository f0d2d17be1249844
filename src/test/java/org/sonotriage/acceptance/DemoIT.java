package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;

class DemoIT {
    @Test
    void theDemoFindsTheSimulatedMassAndIgnoresTheSitesSettings(@TempDir Path temporary) throws IOException {
        String output = Run.sonotriage("demo")
                .env("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary)
                .env("SONOTRIAGE_PACS", "PACS@127.0.0.1:" + Run.freePort())
                .env("QUARKUS_DATASOURCE_JDBC_URL", "jdbc:postgresql://127.0.0.1:" + Run.freePort() + "/site")
                .finish()
                .succeeded()
                .output();
        assertThat(output)
                .contains("SIMULATED", "are in " + temporary)
                .containsPattern("reading order:\\sHIGH +a simulated irregular mass")
                .doesNotContain("WARN");
        assertThat(new Results(temporary).files("", "SR")).hasSize(3);
        assertThat(new Results(temporary).files("", "SEG")).hasSize(2);
    }
}
