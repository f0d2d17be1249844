package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Tissue;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.calipers.Calipers;
import org.sonotriage.scan.calipers.Eraser;

/** Calipers are the sonographer's word that a lesion is there. They never say that it is malignant, so the networks do not see them. */
public record MeasuredMasses(CandidateFinder finder) {
    /** The overlap over the union of an outline's box and the calipers', from which they mean the same thing. */
    private static final double SAME_MASS = 0.25;

    /** The confidence at which the networks see a lesion. */
    private static final double BELIEVED = 0.5;

    /** A lone distance may be the skin's thickness or a depth. */
    record Measured(Box box, boolean hasTwoAxes) {}

    Candidates find(Picture frame, Pane pane) {
        List<Measured> measured = Calipers.in(frame, pane.box()).stream()
                .map(each -> new Measured(
                        each.bounds().intersection(pane.box()), each.calipers().size() > 1))
                .toList();
        if (measured.isEmpty()) {
            return finder.findMarkable(pane);
        }
        Pane clean = erased(pane);
        Tissue tissue = CandidateFinder.tissueOf(clean);
        return confirm(finder.find(clean, tissue), measured, box -> finder.findIn(clean, tissue, box));
    }

    /** As if nothing had been measured. */
    public Candidates findUnaided(Pane pane) {
        return finder.find(Calipers.in(pane.grey(), pane.grey().bounds()).isEmpty() ? pane : erased(pane));
    }

    private static Pane erased(Pane pane) {
        return new Pane(pane.box(), Eraser.withoutInk(pane.grey()), pane.pixelAspect(), pane.upsideDown());
    }

    /** Lifts the doubt from what was measured, and has {@code outliner} try where nothing was found. */
    static Candidates confirm(
            Candidates found, List<Measured> measurements, Function<Box, Optional<Candidate>> outliner) {
        List<Candidate> others = new ArrayList<>(found.all());
        List<Candidate> masses = new ArrayList<>();
        boolean unexplained = false;
        for (Measured measured : measurements) {
            Box box = measured.box();
            // A third distance across a mass needs no mass of its own.
            if (masses.stream().anyMatch(mass -> fit(mass, box) >= SAME_MASS)) {
                continue;
            }
            Optional<Candidate> seen = others.stream()
                    .filter(each -> fit(each, box) >= SAME_MASS)
                    .max(Comparator.comparingDouble(each -> fit(each, box)));
            Optional<Candidate> mass = seen.or(() -> outliner.apply(box).filter(drawn -> explains(drawn, measured)));
            seen.ifPresent(others::remove);
            mass.map(Candidate::certain).ifPresent(masses::add);
            unexplained |= mass.isEmpty();
        }
        return new Candidates(
                Stream.concat(others.stream(), masses.stream()).toList(), found.strangeness(), unexplained);
    }

    private static boolean explains(Candidate drawn, Measured measured) {
        return fit(drawn, measured.box()) >= SAME_MASS && (measured.hasTwoAxes() || drawn.confidence() >= BELIEVED);
    }

    private static double fit(Candidate candidate, Box measured) {
        return candidate.mask().bounds().overlapOverUnion(measured);
    }
}
