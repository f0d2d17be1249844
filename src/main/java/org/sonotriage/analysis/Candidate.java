package org.sonotriage.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.imaging.HeatMap;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest.Calibration;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.scan.Pane;

/**
 * Something that the networks outlined, before the pack's calibration and thresholds say what to make of it.
 *
 * @param confidence that it is a lesion, by all the networks together
 * @param logOdds of malignant against benign, if it is one
 */
public record Candidate(
        Mask mask,
        double confidence,
        double logOdds,
        List<Term> description,
        @Nullable HeatMap evidence) {
    public Candidate(Mask mask, double confidence, double logOdds, List<Term> description) {
        this(mask, confidence, logOdds, description, null);
    }

    /** A doubtful candidate still counts for something, so that a faint cancer does not score zero. */
    public double probability(Calibration calibration, double lesionThreshold) {
        double probability = calibration.probability(logOdds) * calibration.trust(confidence, lesionThreshold);
        return Math.round(probability * 1e4) / 1e4;
    }

    /** Whatever raises a study's priority is marked, so that the reader can see why. */
    public boolean isMarked(Calibration calibration, Thresholds thresholds) {
        return confidence >= thresholds.lesion()
                || probability(calibration, thresholds.lesion()) >= thresholds.medium();
    }

    Candidate certain() {
        return new Candidate(mask, 1, logOdds, description, evidence);
    }

    Candidate movedInto(Pane pane) {
        return new Candidate(
                pane.toFrame(mask), confidence, logOdds, description, evidence == null ? null : pane.toFrame(evidence));
    }
}
