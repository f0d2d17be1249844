package org.sonotriage.training;

import com.fasterxml.jackson.annotation.JsonInclude;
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
import org.jspecify.annotations.Nullable;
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
        @Nullable Double fading,

        Stage detector,
        @Nullable Stage surveyor,
        Stage segmenter,
        Stage classifier) {
    public Recipe {
        PackManifest.requireAll(
                "name, version, leaveOut, detector, segmenter and classifier",
                name,
                version,
                leaveOut,
                detector,
                segmenter,
                classifier);
        // Refused now, and not after hours of training.
        var unused = PackManifest.Calibration.NONE.fadingBy(fading);
    }

    /** The networks of one stage, whose outputs are averaged. */
    public record Stage(int size, double context, List<Network> networks) {
        public Stage {
            PackManifest.requireAll("a stage's networks", networks);
        }
    }

    /**
     * One network to train.
     *
     * @param otherScanners the share of its views that imitate other scanners; none if absent
     * @param continues an earlier round of training, whose weights it starts from
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Network(
            String architecture,
            String backbone,
            int epochs,
            int batch,
            double learningRate,
            @Nullable Double otherScanners,
            @Nullable Network continues) {
        public Network {
            PackManifest.requireAll("a network's architecture and backbone", architecture, backbone);
            if (otherScanners != null && !(0 <= otherScanners && otherScanners <= 1)) {
                throw new IllegalArgumentException("otherScanners is a share, from 0 to 1");
            }
            if (continues != null
                    && !(continues.architecture.equals(architecture) && continues.backbone.equals(backbone))) {
                throw new IllegalArgumentException("a network continues only one of its own architecture and backbone");
            }
        }

        Network forOneEpoch() {
            return new Network(architecture, backbone, 1, batch, learningRate, otherScanners, null);
        }
    }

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
                    .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .build()
                    .readValue(file.toFile(), Recipe.class);
        } catch (JacksonException e) {
            throw new IOException(file + " is not valid: " + PackManifest.explain(e), e);
        }
    }
}
