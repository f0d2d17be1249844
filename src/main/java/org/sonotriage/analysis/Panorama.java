package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.sonotriage.imaging.Box;
import org.sonotriage.scan.Pane;

/** The networks see a whole picture as a small square, so a long strip is searched in windows of the usual shape. */
final class Panorama {
    // Length over depth, in the body.
    private static final double LONG_FROM = 3.5;
    private static final double WINDOW = 1.5;

    private static final int MOST_WINDOWS = 24;
    private static final double SAME_LESION = 0.5;

    /** A window that cuts a lesion gives way to one that sees it whole, unless that one doubts it. */
    private static final double CUT_WEIGHT = 0.5;

    private static final int NEAR_EDGE = 4;

    private record Seen(Candidate candidate, double weight) {}

    private Panorama() {}

    static boolean is(Pane pane) {
        return pane.box().width() > LONG_FROM * depth(pane);
    }

    /** Windows overlap by half. A lesion that several of them show is given once. */
    static Candidates search(Pane strip, Function<Pane, Candidates> finder) {
        int length = strip.box().width();
        int width = (int) Math.max(WINDOW * depth(strip), 2.0 * length / MOST_WINDOWS);
        int steps = (int) Math.ceil(2.0 * (length - width) / width);
        List<Seen> seen = new ArrayList<>();
        double strangeness = 0;
        for (int step = 0; step <= steps; step++) {
            int left = (length - width) * step / steps;
            Pane window = strip.columns(left, left + width);
            Candidates candidates = finder.apply(window);
            strangeness += candidates.strangeness() / (steps + 1);
            for (Candidate candidate : candidates.all()) {
                Box reach = candidate.mask().bounds().grown(NEAR_EDGE).intersection(strip.box());
                seen.add(new Seen(
                        candidate, candidate.confidence() * (window.box().contains(reach) ? 1 : CUT_WEIGHT)));
            }
        }
        return new Candidates(distinct(seen), strangeness);
    }

    /** As in one picture, a cyst must not hide the larger, more worrying mass that it is part of. */
    private static List<Candidate> distinct(List<Seen> seen) {
        List<Candidate> kept = new ArrayList<>();
        seen.sort(Comparator.comparingDouble(Seen::weight).reversed());
        for (Seen each : seen) {
            Candidate next = each.candidate;
            if (kept.stream()
                    .filter(earlier -> earlier.mask().containment(next.mask()) > SAME_LESION)
                    .allMatch(
                            part -> next.mask().area() >= 2 * part.mask().area() && next.logOdds() > part.logOdds())) {
                kept.add(next);
            }
        }
        return kept;
    }

    private static double depth(Pane pane) {
        return pane.box().height() * pane.pixelAspect();
    }
}
