package org.sonotriage.scan.calipers;

import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Point;

/** Tells an X, a t or a plus sign from a caliper: it stands in a line of text, where a caliper has one digit at most. */
final class Lettering {
    private static final int LEAST_HEIGHT = 6;

    /** In letter heights: a wide space, as after the sign in "+ 1.23 cm". */
    private static final double WIDEST_GAP = 2.2;

    private Lettering() {}

    static boolean surrounds(Ink ink, Cross cross, List<Cross> crosses) {
        Point centre = cross.centre();
        int across = 8 * cross.reach() + 30;
        int down = 2 * cross.reach() + 6;
        Box line = Box.of(centre.x() - across, centre.y() - down, centre.x() + across, centre.y() + down);
        int halfway = cross.level() - cross.contrast() / 2;
        List<Cross> apart = crosses.stream().filter(other -> other.plain() || other.equals(cross)).toList();
        // Widened by a pixel, so that a thin diagonal hangs together.
        Mask.PixelTest inked = (x, y) -> Math.max(ink.at(x, y), ink.at(x - 1, y)) >= halfway && isClearOf(apart, x, y);
        List<Box> letters = Mask.where(line, inked).blobs().stream()
                .filter(blob -> standsInLine(blob.bounds(), cross, line) && isCrisp(ink, blob, cross))
                .map(Mask::bounds)
                .toList();
        return letters.stream().anyMatch(letter -> gap(letter, cross) <= WIDEST_GAP * letter.height())
                && (letters.size() > 1 || letters.getFirst().width() > 1.3 * letters.getFirst().height());
    }

    private static boolean standsInLine(Box box, Cross cross, Box line) {
        double offset = Math.abs((box.top() + box.bottom()) / 2.0 - cross.centre().y());
        return box.height() >= Math.max(LEAST_HEIGHT, 1.2 * cross.reach())
                && box.top() > line.top()
                && box.bottom() < line.bottom()
                && offset <= 0.3 * box.height();
    }

    /** Ink begins within a pixel or two, and an echo swells slowly. */
    private static boolean isCrisp(Ink ink, Mask blob, Cross cross) {
        long crisp = blob.runs().stream()
                .filter(run -> Math.max(ink.at(run.from(), run.y()), ink.at(run.from() + 1, run.y()))
                                - ink.at(run.from() - 2, run.y())
                        >= 0.5 * cross.contrast())
                .count();
        return crisp >= 0.7 * blob.runs().size();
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
