package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.sonotriage.analysis.terms.Describer;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Classifier.Opinion;
import org.sonotriage.inference.Detector.Detection;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.Proposal;
import org.sonotriage.inference.Survey;
import org.sonotriage.inference.Tissue;
import org.sonotriage.scan.Pane;

/** One picture through the networks: detect and survey, crop and segment, classify. */
public final class CandidateFinder {
    private static final double SAME_LESION = 0.5;
    private static final int LEAST_PIXELS = 16;

    /** The surveyor's share in the odds of malignancy. It sees the surroundings, but the lesion only coarsely. */
    private static final double SURVEYORS_SHARE = 0.3;

    private final Pack pack;

    public CandidateFinder(Pack pack) {
        this.pack = pack;
    }

    /** Outlines are on the frame's pixel grid. */
    public Candidates find(Pane pane) {
        return find(pane, tissueOf(pane));
    }

    /** The tissue is the pane's, and keeps the encoder's work for the next question. */
    Candidates find(Pane pane, Tissue tissue) {
        return Panorama.is(pane)
                ? Panorama.search(pane, this::find)
                : lookInto(pack.detector().detect(tissue), pane, tissue);
    }

    /** The same, but it gives no candidate where none could become a mark, and so saves half of the time. */
    Candidates findMarkable(Pane pane) {
        if (Panorama.is(pane)) {
            return find(pane);
        }
        Tissue tissue = tissueOf(pane);
        Detection seen = pack.detector().detect(tissue);
        return couldBeMarked(seen) ? lookInto(seen, pane, tissue) : candidates(List.of(), pane, seen.survey());
    }

    static Tissue tissueOf(Pane pane) {
        return new Tissue(pane.grey(), pane.pixelAspect());
    }

    /** Were it where the survey is highest, and the classifier sure of a cancer. */
    private boolean couldBeMarked(Detection seen) {
        double detection =
                seen.proposals().stream().mapToDouble(Proposal::score).max().orElse(0);
        double belief = seen.survey()
                .map(each -> belief(detection, each.lesions().highest()))
                .orElse(detection);
        return new Candidate(Mask.EMPTY, confidence(belief, 1), Double.POSITIVE_INFINITY, List.of())
                .isMarked(pack.manifest().calibration(), pack.manifest().thresholds());
    }

    private static double belief(double detection, double surveyed) {
        return (detection + surveyed) / 2;
    }

    private static double confidence(double belief, double lesion) {
        return Math.sqrt(belief * lesion);
    }

    private Candidates lookInto(Detection seen, Pane pane, Tissue tissue) {
        List<Proposal> detected = seen.proposals();
        Optional<Survey> survey = seen.survey();
        List<Candidate> found = new ArrayList<>();
        for (Proposal proposal : worthALook(detected, survey)) {
            if (!found.isEmpty() && isKnown(proposal.outline(tissue), found)) {
                continue;
            }
            Mask outline = outline(tissue, proposal);
            if (outline.area() < LEAST_PIXELS || isKnown(outline, found)) {
                continue;
            }
            double detection = detected.contains(proposal) ? proposal.score() : detection(outline, detected, tissue);
            Candidate candidate = judge(tissue, proposal.box(), outline, detection, survey);
            // A cyst must not hide the larger, more worrying mass that it is part of.
            if (overlapping(outline, found).allMatch(part -> candidate.logOdds() > part.logOdds())) {
                found.add(candidate);
            }
        }
        return candidates(found, pane, survey);
    }

    /** Outlines and classifies what lies in a box of the frame, if the segmenter sees anything there. */
    Optional<Candidate> findIn(Pane pane, Tissue tissue, Box box) {
        Box proposed = pane.fromFrame(Mask.where(box, (_, _) -> true)).bounds();
        return Optional.of(pack.segmenter().segment(tissue, proposed))
                .filter(outline -> outline.area() >= LEAST_PIXELS)
                .map(outline -> judge(
                        tissue,
                        proposed,
                        outline,
                        1,
                        pack.detector().detect(tissue).survey()))
                .map(candidate -> candidate.movedInto(pane));
    }

    /** Classifies the largest thing that the segmenter outlines in the whole picture. */
    public Candidates findWithoutDetector(Pane pane) {
        Mask outline = pack.segmenter().segment(tissueOf(pane), pane.grey().bounds());
        return judge(pane, outline.area() < LEAST_PIXELS ? List.of() : List.of(pane.toFrame(outline)));
    }

    /** Classifies outlines that someone else drew. */
    public Candidates judge(Pane pane, List<Mask> outlines) {
        Tissue tissue = tissueOf(pane);
        Optional<Survey> survey = pack.detector().detect(tissue).survey();
        List<Candidate> judged = outlines.stream()
                .map(pane::fromFrame)
                .map(outline -> judge(tissue, outline.bounds(), outline, 1, survey))
                .map(Candidate::certain)
                .toList();
        return candidates(judged, pane, survey);
    }

    private static Candidates candidates(List<Candidate> inPane, Pane pane, Optional<Survey> survey) {
        return new Candidates(
                inPane.stream().map(each -> each.movedInto(pane)).toList(),
                survey.map(Survey::strangeness).orElse(0.0));
    }

    private Candidate judge(Tissue tissue, Box proposed, Mask outline, double detection, Optional<Survey> survey) {
        Opinion opinion = pack.classifier().classify(tissue, proposed, outline);
        double seen = survey.map(each -> belief(detection, each.lesions().meanOver(outline)))
                .orElse(detection);
        double logOdds = survey.map(each -> SURVEYORS_SHARE * each.malignancy().meanOver(outline)
                        + (1 - SURVEYORS_SHARE) * opinion.logOdds())
                .orElse(opinion.logOdds());
        return new Candidate(
                outline,
                confidence(seen, opinion.lesion()),
                logOdds,
                Describer.describe(tissue, outline, opinion.appearance()),
                opinion.evidence().orElse(null));
    }

    /** The best first. The detector's best always is: it gives an unmarked image its score. */
    private List<Proposal> worthALook(List<Proposal> detected, Optional<Survey> survey) {
        return Stream.concat(detected.stream(), survey.stream().flatMap(each -> each.proposals().stream()))
                .filter(each -> detected.indexOf(each) == 0
                        || each.score() >= pack.manifest().thresholds().proposal())
                .sorted(Proposal.BEST_FIRST)
                .toList();
    }

    /** A proposed lesion is never dropped just because the segmenter saw nothing there. */
    private Mask outline(Tissue tissue, Proposal proposal) {
        Mask fine = pack.segmenter().segment(tissue, proposal.box());
        return fine.area() >= LEAST_PIXELS ? fine : proposal.outline(tissue);
    }

    /** The detector's belief in a lesion that the surveyor proposed. */
    private static double detection(Mask outline, List<Proposal> detected, Tissue tissue) {
        return detected.stream()
                .filter(each -> each.outline(tissue).containment(outline) > SAME_LESION)
                .mapToDouble(Proposal::score)
                .findFirst()
                .orElse(0);
    }

    private static boolean isKnown(Mask outline, List<Candidate> found) {
        return overlapping(outline, found)
                .anyMatch(earlier -> outline.area() < 2 * earlier.mask().area());
    }

    private static Stream<Candidate> overlapping(Mask outline, List<Candidate> found) {
        return found.stream().filter(earlier -> earlier.mask().containment(outline) > SAME_LESION);
    }
}
