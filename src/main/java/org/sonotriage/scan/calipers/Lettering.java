package org.sonotriage.scan.calipers;

import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Point;

/** Tells an X, a t or a plus sign from a caliper: it stands in a line of text, and a caliper has one digit at most. */
final class Lettering {
    private static final int SHORTEST_STEM = 6;

    /** In heights of a stem: a wide space, as after the sign in "+ 1.23 cm". */
    private static final double WIDEST_GAP = 2.5;

    private Lettering() {}

    static boolean surrounds(Ink ink, Cross cross, List<Cross> crosses) {
        List<Box> stems = stemsBeside(ink, cross, crosses);
        int height = stems.stream().mapToInt(Box::height).max().orElse(0);
        // Two stems that are far apart are a digit and a stray echo.
        boolean twoLetters = stems.size() == 2 && stems.stream().allMatch(stem -> gap(stem, cross) <= height);
        return (stems.size() > 2 || twoLetters)
                && stems.stream().anyMatch(stem -> gap(stem, cross) <= WIDEST_GAP * height)
                && stems.stream().reduce(Box::joined).orElseThrow().width() > Math.max(height, 1.5 * cross.reach()) + 3;
    }

    /** The upright and slanted strokes of the same ink. Unlike whole letters, they do not merge with bright tissue. */
    private static List<Box> stemsBeside(Ink ink, Cross cross, List<Cross> crosses) {
        Point centre = cross.centre();
        int level = cross.levelIn(ink);
        int aboveGround = Math.max(
                level - ink.ground((int) centre.x(), (int) centre.y()), ink.equals(cross.ink()) ? cross.contrast() : 0);
        if (aboveGround < Tracing.PLAIN_CONTRAST) {
            return List.of();
        }
        int across = 6 * cross.reach() + 50;
        int down = 2 * cross.reach() + 10;
        Box line = Box.of(centre.x() - across, centre.y() - down, centre.x() + across, centre.y() + down);
        List<Cross> apart = crosses.stream()
                .filter(other -> other.plain() || other.equals(cross))
                .toList();
        int least = level - aboveGround * 2 / 5;
        int contrast = Math.max(aboveGround / 3, 3 * ink.grain((int) centre.x(), (int) centre.y()));
        Mask strokes = Mask.where(
                line, (x, y) -> ink.at(x, y) >= least && ink.isStroke(x, y, contrast) && isClearOf(apart, x, y));
        // Widened by a pixel, so that a thin diagonal hangs together.
        return strokes.union(strokes.moved(1, 0)).blobs().stream()
                .map(Mask::bounds)
                .filter(stem -> stem.height() >= Math.max(SHORTEST_STEM, 0.8 * cross.reach()))
                .filter(stem -> stem.top() > line.top() && stem.bottom() < line.bottom())
                .filter(stem -> stem.top() <= centre.y() + 3 && stem.bottom() >= centre.y() - 3)
                .filter(stem -> apart.stream().noneMatch(other -> isDigitOf(stem, other, cross)))
                .toList();
    }

    private static boolean isDigitOf(Box stem, Cross other, Cross cross) {
        double offset =
                Math.abs((stem.top() + stem.bottom()) / 2.0 - other.centre().y());
        return gap(stem, other) < Math.min(gap(stem, cross), 0.7 * stem.height())
                && offset <= other.reach() + stem.height();
    }

    private static boolean isClearOf(List<Cross> crosses, int x, int y) {
        for (Cross cross : crosses) {
            if (cross.covers(x, y)) {
                return false;
            }
        }
        return true;
    }

    private static double gap(Box box, Cross cross) {
        return Math.max(box.left() - cross.centre().x(), cross.centre().x() - box.right()) - cross.reach();
    }
}
