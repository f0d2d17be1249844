package org.sonotriage.evaluation.calibration;

import java.util.List;
import org.sonotriage.inference.PackManifest.Calibration;

/** Logistic regression on one number. The targets are Platt's, which keep the fit finite. */
final class Platt {
    /** A fit that ends here has found no link between the score and cancer, or a reversed one. */
    static final double LEAST_SLOPE = 0.05;

    private static final int STEPS = 3000;
    private static final double STEP = 0.2;

    /** Its probability will be multiplied by its {@code trust}. */
    record Case(double logOdds, double trust, boolean cancer) {}

    private Platt() {}

    static Calibration fit(List<Case> cases) {
        double cancers = cases.stream().filter(Case::cancer).count();
        double others = cases.size() - cancers;
        Calibration fit = Calibration.NONE;
        for (int step = 0; step < STEPS; step++) {
            double slopeError = 0;
            double interceptError = 0;
            for (Case each : cases) {
                double target = each.cancer ? (cancers + 1) / (cancers + 2) : 1 / (others + 2);
                double trusted = fit.probability(each.logOdds);
                double given = trusted * each.trust;
                double error = (given - target) * (each.trust < 1 ? (1 - trusted) / (1 - given) : 1) / cases.size();
                slopeError += error * each.logOdds;
                interceptError += error;
            }
            fit = new Calibration(
                    Math.max(LEAST_SLOPE, fit.slope() - STEP * slopeError), fit.intercept() - STEP * interceptError);
        }
        return fit;
    }
}
