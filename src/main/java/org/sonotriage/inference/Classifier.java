package org.sonotriage.inference;

import org.sonotriage.imaging.Box;

/** Judges what an outlined candidate is. */
public final class Classifier {
    private static final double LEAST = 1e-6;

    /**
     * What the networks think, averaged.
     *
     * @param lesion the probability that it is a lesion at all
     * @param logOdds of malignant against benign, before calibration
     */
    public record Opinion(double lesion, double logOdds) {}

    private final Ensemble networks;

    Classifier(Ensemble networks) {
        this.networks = networks;
    }

    public Opinion classify(Tissue tissue, Box lesion) {
        float[] classes = networks.mean(tissue, networks.window(tissue, lesion), "probabilities");
        if (classes.length != 3) {
            throw new IllegalStateException("the classifier must give 3 probabilities: no lesion, benign, malignant");
        }
        return new Opinion(Math.max(0, 1 - classes[0]), Math.log((classes[2] + LEAST) / (classes[1] + LEAST)));
    }
}
