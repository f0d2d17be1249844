package org.sonotriage.training;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.sonotriage.inference.PackManifest;

/**
 * Every choice that goes into a pack. models/recipes/default.yaml explains each.
 */
public record Recipe(
        String name,
        String version,
        Set<String> leaveOut,
        boolean cropToTissue,
        double proposalThreshold,
        Stage detector,
        Stage segmenter,
        Stage classifier) {
    /** The networks of one stage, whose outputs are averaged. */
    public record Stage(int size, double context, List<Network> networks) {}

    /** One network to train. */
    public record Network(String architecture, String backbone, int epochs, int batch, double learningRate) {}

    /** Takes a file, or the name of one in the folder. */
    public static Recipe read(String recipe, Path folder) throws IOException {
        Path file = Files.isRegularFile(Path.of(recipe)) ? Path.of(recipe) : folder.resolve(recipe + ".yaml");
        if (!Files.isRegularFile(file)) {
            try (Stream<Path> known = Files.list(folder)) {
                throw new IOException("there is no recipe '" + recipe + "': choose from "
                        + known.map(each -> each.getFileName().toString().replace(".yaml", ""))
                                .sorted()
                                .toList());
            }
        }
        try {
            return YAMLMapper.builder()
                    .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
                    .enable(
                            DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                            DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .build()
                    .readValue(file.toFile(), Recipe.class);
        } catch (JacksonException e) {
            throw new IOException(file + " is not valid: " + PackManifest.explain(e), e);
        }
    }
}
