package org.sonotriage.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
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
        assertThat(recipe.detector().networks())
                .containsExactly(new Recipe.Network("a", "b", 1, 4, 0.1, null, null, null, null, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            epochs: 1,   | ''                            | detector.networks.epochs: a value must be given
            backbone: b, | ''                            | architecture and backbone must be given
            name: mine   | ''                            | name, version
            size: 128    | size: 4                       | a size from 16 to 2048
            size: 224    | size: 224, view: crop         | take no view
            size: 128    | size: 128, preparation: [resize, bm3d] | only a classifier
            context: 1.6 | context: 1.6, withFolds: true | only a segmenter
            context: 1.6 | context: 1.6, view: whole     | takes the view CROP, PROPOSAL or BOX
            segmenter: .* | encoder: {backbone: b, size: 196, views: 8} | need its own encoder
            batch: 4     | batch: 4, otherScanners: 60   | otherScanners is a share
            batch: 4     | batch: 4, continues: {architecture: a, backbone: c, epochs: 1, batch: 1, learningRate: 1} | its own architecture and backbone
            """)
    void aFaultIsNamed(String text, String replacement, String cause) {
        assertThatThrownBy(() -> read(WITHOUT_OPTIONS.replaceFirst(text, replacement)))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"cnn-vit-caf", "dbu-net", "filtered-vit", "ica-fusion", "bm3d-fusion"})
    void eachPaperHasAVariantWithoutItsIdeaAndALargerPublishedForm(String name) throws IOException {
        Recipe recipe = Recipe.read(name, Path.of("models/recipes"));
        Function<Recipe, Recipe.Stage> own = name.matches("cnn.*|dbu.*") ? Recipe::segmenter : Recipe::classifier;

        assertThat(recipe.variant("without").name()).isEqualTo(name + " without");
        assertThat(own.apply(recipe.variant("without")).networks())
                .isNotEqualTo(own.apply(recipe).networks());
        assertThat(own.apply(recipe.asPublished()).size())
                .isGreaterThan(own.apply(recipe).size());
        assertThatThrownBy(() -> recipe.variant("none"))
                .hasMessageContaining("no variant 'none'")
                .hasMessageContaining("without");
    }

    @Test
    void aVariantThatWouldChangeNothingIsRefused() {
        assertThatThrownBy(() -> read(WITHOUT_OPTIONS + "variants: {plain: {edges: none}}")
                        .variant("plain"))
                .hasMessageContaining("sets [edges], which no network has");
    }

    private Recipe read(String yaml) throws IOException {
        return Recipe.read(Files.writeString(folder.resolve("mine.yaml"), yaml).toString(), folder);
    }
}
