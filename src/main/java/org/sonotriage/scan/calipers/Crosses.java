package org.sonotriage.scan.calipers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Point;

/** Searches a pane for the crosses that can belong to calipers. */
final class Crosses {
    /** Steps from the centre at which arms are tried: for small crosses, and for thick or wide open ones. */
    private static final int[] PROBES = {3, 6};

    private static final int STROKE_CONTRAST = 25;

    /** Or this many grains, lest every speck of a coarse picture be traced. */
    private static final int STROKE_GRAINS = 5;

    /** Only so many of the best go on, so that a page of text or a pattern takes no long time. */
    private static final int MOST_READ = 100;

    private static final int MOST_PAIRED = 24;

    private static final Comparator<Cross> BEST_FIRST = Comparator.comparing(Cross::clarity)
            .thenComparingInt(cross -> -cross.reach())
            .thenComparingInt(cross -> -cross.contrast());

    private Crosses() {}

    static List<Cross> in(List<Ink> views, Box pane) {
        List<Cross> seen = new ArrayList<>();
        for (Ink ink : views) {
            seen.addAll(merged(sightings(ink, pane.intersection(ink.bounds()))));
        }
        List<Cross> distinct = merged(seen);
        List<Cross> likely = twinned(distinct).stream()
                .limit(MOST_READ)
                .filter(cross -> !isTick(cross, distinct))
                .toList();
        // Twice, since a letter that is still taken for a cross is not read beside the next one.
        return twinned(outsideText(views, outsideText(views, likely))).stream()
                .limit(MOST_PAIRED)
                .toList();
    }

    private static List<Cross> outsideText(List<Ink> views, List<Cross> crosses) {
        return crosses.stream()
                .filter(cross -> views.stream().noneMatch(ink -> Lettering.surrounds(ink, cross, crosses)))
                .toList();
    }

    private static List<Cross> sightings(Ink ink, Box area) {
        List<Cross> sightings = new ArrayList<>();
        int grain = ink.grain(area);
        int contrast = Math.max(STROKE_CONTRAST, STROKE_GRAINS * grain);
        for (int y = area.top(); y < area.bottom(); y++) {
            for (int x = area.left(); x < area.right(); x++) {
                if (ink.at(x, y) >= Tracing.DIMMEST && ink.isStroke(x, y, contrast)) {
                    tryAsArm(ink, area, x, y, grain, sightings);
                }
            }
        }
        return sightings;
    }

    /** As an upper arm and as a lower one, since either may be lost in bright tissue. */
    private static void tryAsArm(Ink ink, Box area, int x, int y, int grain, List<Cross> sightings) {
        for (int probe : PROBES) {
            for (int row = y - probe; row <= y + probe; row += 2 * probe) {
                if (row >= area.top() && row < area.bottom()) {
                    Tracing.at(ink, x, row, Glyph.PLUS, probe, grain).ifPresent(sightings::add);
                    Tracing.at(ink, x - probe, row, Glyph.SALTIRE, probe, grain).ifPresent(sightings::add);
                }
            }
        }
    }

    /** A cross is sighted from several of its pixels. */
    private static List<Cross> merged(List<Cross> sightings) {
        sightings.sort(BEST_FIRST);
        List<Cross> crosses = new ArrayList<>();
        for (Cross best : sightings) {
            if (crosses.stream().noneMatch(found -> found.distanceTo(best) <= found.reach())) {
                crosses.add(best.refinedBy(sightings));
            }
        }
        return crosses;
    }

    /** Any other cross counts only as the twin of a plain one. */
    private static List<Cross> twinned(List<Cross> crosses) {
        List<Cross> plain = crosses.stream().filter(Cross::plain).toList();
        return crosses.stream()
                .filter(cross -> plain.stream().anyMatch(cross::resembles))
                .toList();
    }

    /** The ticks of a scale stand in one column or one row, as the crosses of calipers hardly ever do. */
    private static boolean isTick(Cross cross, List<Cross> all) {
        return inLineWith(cross, all, Point::x) >= 4 || inLineWith(cross, all, Point::y) >= 5;
    }

    private static long inLineWith(Cross cross, List<Cross> all, ToDoubleFunction<Point> axis) {
        return all.stream()
                .filter(other ->
                        Math.abs(axis.applyAsDouble(other.centre()) - axis.applyAsDouble(cross.centre())) < 1.5)
                .filter(other -> other.clarity() != Clarity.FAINT)
                .count();
    }
}
