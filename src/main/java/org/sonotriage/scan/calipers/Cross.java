package org.sonotriage.scan.calipers;

import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sonotriage.imaging.Point;

/**
 * Four arms of ink around a centre, which may be open.
 *
 * @param ink the view in which it was seen
 * @param reach the length of an arm, in pixels across or down
 * @param level of its ink
 * @param contrast between the ink and the tissue around
 * @param plain it is a cross beyond doubt, where a faint one is partly lost in bright tissue or in other ink
 */
record Cross(Ink ink, Point centre, Glyph glyph, int reach, int level, int contrast, boolean plain) {
    static final int DIMMEST = 110;

    static final int PLAIN_CONTRAST = 35;
    private static final int FAINT_CONTRAST = 20;

    /** Speckle makes crosses by chance, of a contrast up to this many grains over the length of an arm. */
    private static final int CHANCE = 14;

    /** Ink is flat, but for compression, and tissue is not. */
    private static final int EVEN = 30;

    /** The cross whose arms pass a number of steps from a pixel, if there is one. */
    static Optional<Cross> at(Ink ink, int x, int y, Glyph glyph, int probe) {
        var first = new Arm(ink, x, y, 1, glyph == Glyph.PLUS ? 0 : 1);
        if (first.level(probe) < DIMMEST || first.level(-probe) < DIMMEST) {
            return Optional.empty();
        }
        Arm second = first.turned();
        if (second.level(probe) < DIMMEST || second.level(-probe) < DIMMEST) {
            return Optional.empty();
        }
        Arm[] arms = {first, second, second.turned(), second.turned().turned()};
        var sides = new int[8];
        int dimmest = 255;
        for (int i = 0; i < 8; i++) {
            sides[i] = arms[i / 2].beside(probe - 1, side(i) * (probe / 3 + 1));
            dimmest = Math.min(dimmest, arms[i / 2].level(probe));
        }
        Arrays.sort(sides);
        return dimmest - sides[3] < FAINT_CONTRAST ? Optional.empty() : traced(arms, glyph, probe, sides[3]);
    }

    private static Optional<Cross> traced(Arm[] arms, Glyph glyph, int probe, int ground) {
        var lengths = new int[4];
        var gaps = new int[4];
        for (int i = 0; i < 4; i++) {
            int halfway = (arms[i].level(probe) + ground) / 2;
            lengths[i] = arms[i].end(probe, 1, halfway);
            gaps[i] = arms[i].end(probe, -1, halfway);
        }
        int below = glyph == Glyph.PLUS ? lengths[1] : 0;
        boolean onALine = Math.min(below, lengths[3]) > Arm.LONGEST;
        Arrays.sort(lengths);
        Arrays.sort(gaps);
        int gap = gaps[3];
        // A dotted line, a digit or an echo can lengthen an arm, but nothing shortens it.
        int reach = lengths[0];
        if (onALine || reach > Arm.LONGEST || reach - gap < 2 || gap > reach / 2 + 1) {
            return Optional.empty();
        }
        if (gap > 1 && isRing(arms, Math.min(reach, gap + 2), ground)) {
            return Optional.empty();
        }
        int[] contrasts = flanks(arms, reach);
        if (contrasts[4] < FAINT_CONTRAST) {
            return Optional.empty();
        }
        var levels = new IntSummaryStatistics();
        for (Arm arm : arms) {
            for (int step = Math.min(gap + 1, reach - 1); step < reach; step++) {
                levels.accept(arm.level(Math.max(step, 2)));
            }
        }
        int unevenness = levels.getMax() - levels.getMin();
        int longest = Math.min(reach + 1 + reach / 4, Arm.LONGEST);
        int chance = CHANCE * arms[0].ink().grain(arms[0].x(), arms[0].y()) / (reach - Math.max(1, gap - 1));
        boolean likeAT = below > 1.5 * reach + 1;
        boolean plain = contrasts[1] >= Math.max(PLAIN_CONTRAST, chance)
                && lengths[2] <= longest
                && !likeAT
                && gap - gaps[1] <= 2
                && unevenness < contrasts[4];
        boolean faint =
                contrasts[4] >= chance && lengths[1] <= longest && unevenness <= Math.max(EVEN, contrasts[4] / 2);
        var centre = new Point(arms[0].x() + (glyph == Glyph.PLUS ? 0.5 : 1), arms[0].y() + 0.5);
        return plain || faint
                ? Optional.of(
                        new Cross(arms[0].ink(), centre, glyph, reach, (int) levels.getAverage(), contrasts[4], plain))
                : Optional.empty();
    }

    /** An O, or the space between letters, has ink all around a dark centre, and an open cross only in its arms. */
    private static boolean isRing(Arm[] arms, int reach, int ground) {
        return Arrays.stream(arms)
                        .filter(arm -> arm.brightestBeforeNext(reach) > (3 * arm.level(reach - 1) + ground) / 4)
                        .count()
                >= 3;
    }

    /** The contrast of each side of each arm's outer half, the least first, at the width of stroke that fits best. */
    private static int[] flanks(Arm[] arms, int reach) {
        int outer = Math.max(3, reach / 2 + 1);
        int widest = arms[0].down() == 0 ? Math.max(2, reach / 3 + 1) : reach / 4 + 1;
        return IntStream.rangeClosed(1, widest)
                .mapToObj(away -> IntStream.range(0, 8)
                        .map(i -> arms[i / 2].contrast(outer, reach, side(i) * away))
                        .sorted()
                        .toArray())
                .max(Comparator.comparingInt(contrasts -> contrasts[1] + contrasts[4]))
                .orElseThrow();
    }

    private static int side(int flank) {
        return flank % 2 * 2 - 1;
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
                && ((plain && other.plain) || !ink.equals(other.ink) || Math.abs(level - other.level) <= EVEN);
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
        return new Cross(ink, mean, both ? Glyph.ASTERISK : glyph, reach, level, contrast, plain);
    }
}
