package org.sonotriage.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.sonotriage.testing.Run;

class ComposeTest {
    @Test
    void noPasswordHasADefault() {
        for (String name : Tools.PASSWORDS.keySet()) {
            var others = new HashMap<>(Tools.PASSWORDS);
            others.put(name, "");
            Run compose = Tools.composeConfig(others);

            assertThat(compose.exitCode()).isNotZero();
            assertThat(compose.output()).contains(name, "docker/.env");
        }
    }

    @Test
    void portsArePublishedOnLoopbackOnly() throws IOException {
        assertThat(Tools.composeServices().findParents("published"))
                .isNotEmpty()
                .allSatisfy(port -> assertThat(port.path("host_ip").asText()).isEqualTo("127.0.0.1"));
    }

    @Test
    void theServiceMayWriteWhereTheImageDoesAndNowhereElse() throws IOException {
        JsonNode service = Tools.composeServices().get("sonotriage");

        assertThat(service.get("read_only").asBoolean()).isTrue();
        assertThat(service.get("volumes").findValuesAsText("target"))
                .containsExactly(Dockerfile.read().only("VOLUME"));
        assertThat(service.at("/tmpfs/0").asText()).startsWith("/tmp:").containsPattern("\\bexec\\b");
    }

    @Test
    void theViewerIsTheTestedReleaseAndNamesNoOtherHost() throws IOException {
        String tested = Files.readString(Path.of(".ci/install-peers")).replaceAll("(?s).*(@ohif/app@[0-9.]+).*", "$1");

        assertThat(Path.of("docker/viewer/Dockerfile")).content().contains(tested + ")");
        assertThat(Path.of("docker/viewer/app-config.js")).content().doesNotContain("//");
    }
}
