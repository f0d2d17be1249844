package org.sonotriage.scan.calipers;

import java.util.List;
import org.sonotriage.imaging.Point;

/**
 * Arms of ink around a centre, which may be open.
 *
 * @param ink the view in which it was seen
 * @param reach the length of an arm, in pixels across or down
 * @param level of its ink
 * @param contrast between the ink and the tissue beside it
 */
record Cross(Ink ink, Point centre, Glyph glyph, int reach, int level, int contrast, Clarity clarity) {
    boolean plain() {
        return clarity == Clarity.PLAIN;
    }

    double distanceTo(Cross other) {
        return Math.hypot(centre.x() - other.centre.x(), centre.y() - other.centre.y());
    }

    /** The level of its arms in any view. Its centre is known only to a pixel. */
    int levelIn(Ink view) {
        var arm = new Arm(view, (int) centre.x(), (int) centre.y(), 1, glyph == Glyph.SALTIRE ? 1 : 0);
        int sum = 0;
        for (int i = 0; i < 4; i++, arm = arm.turned()) {
            sum += Math.max(arm.level(reach - 1), Math.max(arm.beside(reach - 1, -1), arm.beside(reach - 1, 1)));
        }
        return sum / 4;
    }

    boolean covers(int x, int y) {
        return Math.max(Math.abs(x + 0.5 - centre.x()), Math.abs(y + 0.5 - centre.y())) <= reach + 1.5;
    }

    /** Drawn alike. Their colours may differ, since the one that was last moved often has its own. */
    boolean resembles(Cross other) {
        return glyph.canPassFor(other.glyph)
                && Math.abs(reach - other.reach) <= 1 + Math.min(reach, other.reach) / 4
                && ((clarity != Clarity.FAINT && other.clarity != Clarity.FAINT)
                        || !ink.equals(other.ink)
                        || Math.abs(level - other.level) <= Tracing.EVEN);
    }

    /** With what the other sightings of it add: a finer centre, and any further arms. */
    Cross refinedBy(List<Cross> sightings) {
        List<Cross> same = sightings.stream()
                .filter(other -> distanceTo(other) < 3 && Math.abs(reach - other.reach) <= 1 + reach / 3)
                .toList();
        List<Point> centres = same.stream().map(Cross::centre).distinct().toList();
        var mean = new Point(
                centres.stream().mapToDouble(Point::x).average().orElseThrow(),
                centres.stream().mapToDouble(Point::y).average().orElseThrow());
        boolean both = same.stream().anyMatch(other -> other.glyph != glyph);
        return new Cross(ink, mean, both ? Glyph.ASTERISK : glyph, reach, level, contrast, clarity);
    }
}
