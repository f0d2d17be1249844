package org.sonotriage.evaluation.calibration;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.MeasuredMasses;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;

/** What the networks found on each pane of an image, kept so that they run only once. */
public record Seen(LabelledImage image, List<Candidates> panes, Mask truth) {
    public static Seen by(Pack pack, LabelledImage image) {
        var finder = new MeasuredMasses(new CandidateFinder(pack));
        List<Candidates> panes = new ArrayList<>();
        Optional<ImageResult> result = new Analyser(pack.manifest(), pane -> {
                    panes.add(finder.findUnaided(pane));
                    return Candidates.of(List.of());
                })
                .analyse(image.image(), true);
        if (result.filter(found -> found.source().isCine()).isPresent()) {
            throw new Mistake(image.image() + " is a cine loop, and calibration takes stills only");
        }
        Mask truth =
                panes.isEmpty() ? Mask.EMPTY : image.drawn().outlines().stream().reduce(Mask.EMPTY, Mask::union);
        return new Seen(image, panes, truth);
    }

    /** What a pack with the same networks makes of it. */
    public Outcome outcome(PackManifest pack) {
        Iterator<Candidates> next = panes.iterator();
        return Evaluation.outcome(new Analyser(pack, pane -> next.next()), image);
    }

    /** None of an image that was not analysed, which would pass for a benign one that scored 0. */
    Stream<Calibrator.Observation> observation() {
        return panes.stream().mapToDouble(Candidates::strangeness).max().stream()
                .mapToObj(strangeness -> new Calibrator.Observation(
                        image.label(),
                        truth,
                        panes.stream().flatMap(pane -> pane.all().stream()).toList(),
                        strangeness));
    }
}
