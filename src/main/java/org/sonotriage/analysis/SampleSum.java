package org.sonotriage.analysis;

import java.util.Comparator;
import java.util.List;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Regions;
import org.sonotriage.scan.Scan;

/** What the samples of one image add up to. */
final class SampleSum {
    private final Scan scan;
    private final PackManifest pack;
    private final Tracks tracks;
    private Likeness likeness = Likeness.UNKNOWN;
    private int analysed;
    private int unfamiliar;
    private boolean calibrated = true;

    SampleSum(Scan scan, int framesHeld, PackManifest pack) {
        this.scan = scan;
        this.pack = pack;
        this.tracks = new Tracks(framesHeld);
    }

    void add(Sampler.Sample sample, List<Candidates> panes) {
        if (analysed++ == 0) {
            likeness = Likeness.of(sample.frame().grey().crop(sample.screen().extent()));
        }
        calibrated &= !sample.screen().beliesRegions();
        panes.forEach(pane -> follow(sample.number(), pane.all()));
        unfamiliar += panes.stream().anyMatch(pane -> pack.thresholds().isUnfamiliar(pane.strangeness())) ? 1 : 0;
    }

    ImageResult result(String file, List<LeftOut> leftOut) {
        if (analysed == 0) {
            LeftOut gravest = leftOut.stream()
                    .max(Comparator.comparing(LeftOut::failed).thenComparingInt(LeftOut::frames))
                    .orElseThrow();
            return ImageResult.without(file, scan, gravest.failed() ? Status.FAILED : Status.SKIPPED, gravest.reason());
        }
        return new ImageResult(
                file,
                calibrated ? scan.source() : scan.source().uncalibrated(),
                Eligibility.Kind.BREAST,
                Status.ANALYSED,
                null,
                tracks.score(),
                analysed,
                tracks.marks(calibrated ? scan.regions() : Regions.NONE),
                likeness,
                // A probe that is lifted for a moment does not spoil a cine.
                2 * unfamiliar >= analysed,
                leftOut,
                scan.source().frames() - scan.framesStated());
    }

    /** Of those in doubt, only a pane's most suspicious can be what raises the priority. */
    private void follow(int frame, List<Candidate> candidates) {
        double highest =
                candidates.stream().mapToDouble(this::probability).max().orElse(0);
        for (Candidate candidate : candidates) {
            double probability = probability(candidate);
            boolean outdone = probability < highest
                    && candidate.confidence() < pack.thresholds().lesion();
            if (candidate.isMarked(pack.calibration(), pack.thresholds()) && !outdone) {
                tracks.mark(frame, candidate, probability);
            } else {
                tracks.dismiss(probability);
            }
        }
    }

    private double probability(Candidate candidate) {
        return candidate.probability(pack.calibration(), pack.thresholds().lesion());
    }
}
