package org.sonotriage.training;

import java.util.stream.Collectors;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.ResultsJson;

/** What training itself knows of a pack. Whoever ships the pack adds licences and test figures. */
final class ModelCard {
    static final String FILE = "MODEL_CARD.md";

    private ModelCard() {}

    static String of(Recipe recipe, PackManifest pack, boolean quick, String validationFigures) {
        return """
                # Model card: %s %s

                %s%s

                | Stage | Networks |
                | --- | --- |
                | Detector | %s |
                | Segmenter | %s |
                | Classifier | %s |

                The networks learned from %d images %s. Fold 0 was not used.

                ## Validation

                On %d other images. These also set the calibration and the thresholds, so the figures are optimistic.

                %s""".formatted(
                        pack.name(),
                        pack.version(),
                        ResultsJson.NOTICE,
                        quick ? " **A quick run: it proves the path, and its results mean nothing.**" : "",
                        quick ? "The default pack's" : networks(recipe.detector()),
                        networks(recipe.segmenter()),
                        networks(recipe.classifier()),
                        pack.trainingData().images(),
                        pack.trainingData().sources(),
                        pack.trainingData().validationImages(),
                        validationFigures);
    }

    private static String networks(Recipe.Stage stage) {
        return stage.networks().stream()
                        .map(network -> network.architecture() + " on `" + network.backbone() + "`")
                        .collect(Collectors.joining(", "))
                + " at " + stage.size() + " px";
    }
}
