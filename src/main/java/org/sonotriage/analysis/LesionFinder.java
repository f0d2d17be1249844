package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.List;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Classifier.Opinion;
import org.sonotriage.inference.Detector.Proposal;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.Tissue;
import org.sonotriage.scan.Pane;

/** One picture through the three networks: detect, crop and segment, classify. */
public final class LesionFinder {
    private static final double SAME_LESION = 0.5;
    private static final int LEAST_PIXELS = 16;

    private final Pack pack;

    public LesionFinder(Pack pack) {
        this.pack = pack;
    }

    /** Outlines are on the frame's pixel grid. */
    public List<Candidate> find(Pane pane) {
        var tissue = new Tissue(pane.grey(), pane.pixelAspect());
        List<Candidate> found = new ArrayList<>();
        for (Proposal proposal : pack.detector().propose(tissue)) {
            // The best one is always looked into: it gives an unmarked image its score.
            if (!found.isEmpty()
                    && proposal.score() < pack.manifest().thresholds().proposal()) {
                break;
            }
            Mask outline = outline(tissue, proposal);
            List<Candidate> overlapped = found.stream()
                    .filter(earlier -> earlier.mask().containment(outline) > SAME_LESION)
                    .toList();
            if (outline.area() < LEAST_PIXELS
                    || overlapped.stream()
                            .anyMatch(earlier ->
                                    outline.area() < 2 * earlier.mask().area())) {
                continue;
            }
            // A cyst must not hide the larger, more worrying mass that it is part of.
            Opinion opinion = pack.classifier().classify(tissue, outline.bounds());
            if (overlapped.stream().allMatch(part -> opinion.logOdds() > part.logOdds())) {
                found.add(new Candidate(outline, Math.sqrt(proposal.score() * opinion.lesion()), opinion.logOdds()));
            }
        }
        return found.stream()
                .map(each -> new Candidate(
                        each.mask().moved(pane.box().left(), pane.box().top()), each.confidence(), each.logOdds()))
                .toList();
    }

    /** Classifies an outline that someone else drew. */
    public Candidate judge(Pane pane, Mask outline) {
        Mask inPane = outline.moved(-pane.box().left(), -pane.box().top());
        return new Candidate(
                outline,
                1,
                pack.classifier()
                        .classify(new Tissue(pane.grey(), pane.pixelAspect()), inPane.bounds())
                        .logOdds());
    }

    /** A detected lesion is never dropped just because the segmenter saw nothing there. */
    private Mask outline(Tissue tissue, Proposal proposal) {
        Mask fine = pack.segmenter().segment(tissue, proposal.box());
        return fine.area() >= LEAST_PIXELS
                ? fine
                : proposal.mask().likelyWithin(tissue.grey().bounds()).solid();
    }
}
