package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.calipers.Calipers;
import org.sonotriage.scan.calipers.Eraser;

/** Calipers are the sonographer's word that a lesion is there. They never say that it is malignant, so the networks do not see them. */
public record MeasuredMasses(CandidateFinder finder) {
    /** The overlap over the union of an outline's box and the calipers', from which they mean the same thing. */
    private static final double SAME_MASS = 0.25;

    Candidates find(Picture frame, Pane pane) {
        List<Box> measured = Calipers.in(frame, pane.box()).stream()
                .map(measurement -> measurement.bounds().intersection(pane.box()))
                .toList();
        Pane clean = measured.isEmpty() ? pane : erased(pane);
        return confirm(finder.find(clean), measured, box -> finder.findIn(clean, box));
    }

    /** As if nothing had been measured. */
    public Candidates findUnaided(Pane pane) {
        return finder.find(Calipers.in(pane.grey(), pane.grey().bounds()).isEmpty() ? pane : erased(pane));
    }

    private static Pane erased(Pane pane) {
        return new Pane(pane.box(), Eraser.withoutInk(pane.grey()), pane.pixelAspect(), pane.upsideDown());
    }

    /** Lifts the doubt from what was measured, and has {@code outliner} try where nothing was found. */
    static Candidates confirm(Candidates found, List<Box> measured, Function<Box, Optional<Candidate>> outliner) {
        List<Candidate> all = new ArrayList<>(found.all());
        boolean unexplained = false;
        for (Box box : measured) {
            Optional<Candidate> mass = all.stream()
                    .filter(each -> fit(each, box) >= SAME_MASS)
                    .max(Comparator.comparingDouble(each -> fit(each, box)))
                    .or(() -> outliner.apply(box).filter(each -> fit(each, box) >= SAME_MASS));
            mass.ifPresent(all::remove);
            mass.map(Candidate::certain).ifPresent(all::add);
            unexplained |= mass.isEmpty();
        }
        return new Candidates(all, found.strangeness(), unexplained);
    }

    private static double fit(Candidate candidate, Box measured) {
        Box box = candidate.mask().bounds();
        double shared = (double) box.intersection(measured).area();
        return shared / (box.area() + measured.area() - shared);
    }
}
