package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.calipers.Calipers;
import org.sonotriage.scan.calipers.Eraser;
import org.sonotriage.scan.calipers.Measurement;

/** Calipers are the sonographer's word that a lesion is there. They never say that it is malignant, so the networks do not see them. */
public record MeasuredMasses(CandidateFinder finder) {
    /** The overlap over the union of an outline's box and the calipers', from which they mean the same thing. */
    private static final double SAME_MASS = 0.25;

    /** From this overlap on, another outline would hardly be closer. */
    private static final double CLOSE = 0.75;

    private static final double BELIEVED = 0.5;

    Candidates find(Picture frame, Pane pane) {
        Map<Box, Boolean> hasTwoAxes = new LinkedHashMap<>();
        for (Measurement each : Calipers.in(frame, pane.box())) {
            hasTwoAxes.put(
                    each.bounds().intersection(pane.box()), each.calipers().size() > 1);
        }
        Pane clean = hasTwoAxes.isEmpty() ? pane : erased(pane);
        // A lone distance may be the skin's thickness or a depth, so there the networks must see a lesion too.
        return confirm(
                finder.find(clean),
                hasTwoAxes.keySet(),
                box -> finder.findIn(clean, box)
                        .filter(drawn -> hasTwoAxes.getOrDefault(box, false) || drawn.confidence() >= BELIEVED));
    }

    /** As if nothing had been measured. */
    public Candidates findUnaided(Pane pane) {
        return finder.find(Calipers.in(pane.grey(), pane.grey().bounds()).isEmpty() ? pane : erased(pane));
    }

    private static Pane erased(Pane pane) {
        return new Pane(pane.box(), Eraser.withoutInk(pane.grey()), pane.pixelAspect(), pane.upsideDown());
    }

    /** Lifts the doubt from what was measured, and has {@code outliner} try where nothing fits closely. */
    static Candidates confirm(Candidates found, Collection<Box> measured, Function<Box, Optional<Candidate>> outliner) {
        List<Candidate> all = new ArrayList<>(found.all());
        boolean unexplained = false;
        for (Box box : measured) {
            Optional<Candidate> seen = all.stream()
                    .filter(each -> fit(each, box) >= SAME_MASS)
                    .max(Comparator.comparingDouble(each -> fit(each, box)));
            Optional<Candidate> mass = closest(seen, box, outliner);
            seen.ifPresent(all::remove);
            mass.map(Candidate::certain).ifPresent(all::add);
            unexplained |= mass.isEmpty();
        }
        return new Candidates(all, found.strangeness(), unexplained);
    }

    /** Calipers may mend an outline. The odds stay those that the networks gave unaided. */
    private static Optional<Candidate> closest(
            Optional<Candidate> seen, Box box, Function<Box, Optional<Candidate>> outliner) {
        double least = seen.map(each -> fit(each, box)).orElse(SAME_MASS);
        if (least >= CLOSE) {
            return seen;
        }
        return outliner.apply(box)
                .filter(drawn -> fit(drawn, box) > least)
                .map(drawn -> drawn.withOddsOf(seen.orElse(drawn)))
                .or(() -> seen);
    }

    private static double fit(Candidate candidate, Box measured) {
        Box box = candidate.mask().bounds();
        double shared = (double) box.intersection(measured).area();
        return shared / (box.area() + measured.area() - shared);
    }
}
