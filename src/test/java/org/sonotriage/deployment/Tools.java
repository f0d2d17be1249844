package org.sonotriage.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;

/** Helm and Compose, in the commands that need no cluster and no container engine. */
final class Tools {
    static final Path CHART = Path.of("helm/sonotriage");
    static final Map<String, String> PASSWORDS = Map.of(
            "DATABASE_PASSWORD",
            "of-the-database",
            "ADMIN_PASSWORD",
            "of-the-administrator",
            "PACS_PASSWORD",
            "of-the-pacs");

    private Tools() {}

    /** @param values the name of a file in src/test/resources/helm */
    static Run helm(String command, String values, String... overrides) {
        Run helm = Run.of(program("helm"), command, CHART, "--values", "src/test/resources/helm/" + values + ".yaml");
        List.of(overrides).forEach(override -> helm.with("--set", override));
        return helm;
    }

    static Run composeConfig(Map<String, String> passwords) {
        Run compose =
                Run.of(program("docker-compose"), "--env-file", "/dev/null", "--file", "docker/compose.yaml", "config");
        passwords.forEach(compose::env);
        return compose.finish();
    }

    static JsonNode composeServices() throws IOException {
        return documents(composeConfig(PASSWORDS)).get(0).get("services");
    }

    static List<JsonNode> documents(Run finished) throws IOException {
        return new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(finished.succeeded().output())
                .readAll();
    }

    private static String program(String name) {
        Path installed = Path.of(".peers/conda/bin", name);
        return Files.isExecutable(installed) ? installed.toString() : Peers.program(name);
    }
}
