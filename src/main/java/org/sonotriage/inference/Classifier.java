package org.sonotriage.inference;

import java.util.Optional;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.HeatMap;
import org.sonotriage.imaging.Mask;

/** Judges what an outlined candidate is. */
public final class Classifier {
    private static final double LEAST = 1e-6;

    /**
     * What the networks think, averaged.
     *
     * @param lesion the probability that it is a lesion at all
     * @param logOdds of malignant against benign, before calibration
     */
    public record Opinion(double lesion, double logOdds, Optional<Appearance> appearance, Optional<HeatMap> evidence) {}

    /** Shape and margin, from networks that learned from a radiologist's readings. */
    public record Appearance(boolean irregular, boolean circumscribed) {}

    private final Ensemble networks;

    Classifier(Ensemble networks) {
        this.networks = networks;
    }

    public Opinion classify(Tissue tissue, Box proposed, Mask outline) {
        Box window = networks.window(tissue, proposed, outline.bounds());
        Outputs outputs = networks.mean(tissue, window, outline);
        float[] classes = outputs.get("probabilities");
        if (classes.length != 3) {
            throw new IllegalStateException("the classifier must give 3 probabilities: no lesion, benign, malignant");
        }
        return new Opinion(
                Math.max(0, 1 - classes[0]),
                Math.log((classes[2] + LEAST) / (classes[1] + LEAST)),
                appearance(outputs),
                Optional.ofNullable(networks.stage().heatMap()).map(name -> HeatMap.of(outputs.get(name), window)));
    }

    /** Two votes, each for or against. A network that had no readings to learn from gives zeros. */
    private static Optional<Appearance> appearance(Outputs outputs) {
        return Optional.ofNullable(outputs.byName().get("appearance"))
                .map(Tensor::values)
                .filter(votes -> votes[0] != 0 || votes[1] != 0)
                .map(votes -> new Appearance(votes[0] > 0, votes[1] > 0));
    }
}
