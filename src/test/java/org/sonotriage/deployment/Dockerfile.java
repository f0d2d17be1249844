package org.sonotriage.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The last stage of docker/Dockerfile, which is the image. */
record Dockerfile(List<String> instructions) {
    static Dockerfile read() throws IOException {
        String text = Files.readString(Path.of("docker/Dockerfile"));
        return new Dockerfile(text.substring(text.lastIndexOf("\nFROM "))
                .replace("\\\n", "")
                .lines()
                .toList());
    }

    List<String> all(String instruction) {
        return instructions.stream()
                .filter(line -> line.startsWith(instruction + " "))
                .map(line -> line.substring(instruction.length()).strip())
                .toList();
    }

    String only(String instruction) {
        assertThat(all(instruction)).as(instruction).hasSize(1);
        return all(instruction).get(0);
    }

    List<String> words(String instruction) throws IOException {
        return List.of(new ObjectMapper().readValue(only(instruction), String[].class));
    }
}
