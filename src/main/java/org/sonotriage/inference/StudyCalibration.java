package org.sonotriage.inference;

import java.util.List;

/**
 * From the highest score among the pictures of a full study to the study's own, by Platt scaling.
 *
 * @param highFor the threshold that makes 1%, 2% and so on of studies HIGH
 */
public record StudyCalibration(double slope, double intercept, List<Double> highFor) {
    public StudyCalibration {
        PackManifest.requireAll("slope, intercept and highFor", highFor);
        if (!(slope > 0)) {
            throw new IllegalArgumentException("the slope must be above 0");
        }
    }

    double highFor(int percent) {
        if (percent < 1 || percent > highFor.size()) {
            throw new IllegalArgumentException(
                    "the share of HIGH studies runs from 1 to " + highFor.size() + " percent, and not to " + percent);
        }
        return highFor.get(percent - 1);
    }
}
