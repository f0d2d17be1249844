package org.sonotriage.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipeTest {
    private static final String WITHOUT_OPTIONS =
            """
            name: mine
            version: 1.0.0
            leaveOut: []
            cropToTissue: false
            proposalThreshold: 0.2
            detector: {size: 224, context: 1, networks: [NETWORK]}
            segmenter: {size: 128, context: 1.5, networks: [NETWORK]}
            classifier: {size: 128, context: 1.6, networks: [NETWORK]}
            """.replace("NETWORK", "{architecture: a, backbone: b, epochs: 1, batch: 4, learningRate: 0.1}");

    @TempDir
    Path folder;

    @Test
    void theSurveyorOtherScannersAndAnEarlierRoundAreOptional() throws IOException {
        Recipe recipe = read(WITHOUT_OPTIONS);
        assertThat(recipe.surveyor()).isNull();
        assertThat(recipe.detector().networks()).containsExactly(new Recipe.Network("a", "b", 1, 4, 0.1, null, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            epochs: 1,   | ''                            | detector.networks.epochs: a value must be given
            backbone: b, | ''                            | architecture and backbone must be given
            name: mine   | ''                            | name, version
            batch: 4     | batch: 4, otherScanners: 60   | otherScanners is a share
            batch: 4     | batch: 4, continues: {architecture: a, backbone: c, epochs: 1, batch: 1, learningRate: 1} | its own architecture and backbone
            """)
    void aFaultIsNamed(String text, String replacement, String cause) {
        assertThatThrownBy(() -> read(WITHOUT_OPTIONS.replaceFirst(text, replacement)))
                .hasMessageContaining(cause);
    }

    private Recipe read(String yaml) throws IOException {
        return Recipe.read(Files.writeString(folder.resolve("mine.yaml"), yaml).toString(), folder);
    }
}
