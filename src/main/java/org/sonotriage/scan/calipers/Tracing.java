package org.sonotriage.scan.calipers;

import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sonotriage.imaging.Point;

/** Follows four arms out from a pixel, and judges whether they make a cross. */
final class Tracing {
    static final int DIMMEST = 110;
    static final int PLAIN_CONTRAST = 35;

    /** Ink is flat to within this, after compression, and tissue is not. */
    static final int EVEN = 30;

    private static final int FAINT_CONTRAST = 20;

    /** Speckle makes crosses by chance, of a contrast up to this many grains over the length of an arm. */
    private static final int CHANCE = 14;

    private final Glyph glyph;
    private final Arm[] arms;
    private final int ground;

    /** The step at which each arm ends, and at which it begins: the least first. */
    private final int[] ends = new int[4];

    private final int[] starts = new int[4];
    private final int above;
    private final int below;
    private final int reach;
    private final int gap;

    private Tracing(Glyph glyph, Arm[] arms, int probe, int ground) {
        this.glyph = glyph;
        this.arms = arms;
        this.ground = ground;
        for (int i = 0; i < arms.length; i++) {
            int halfway = (arms[i].level(probe) + ground) / 2;
            ends[i] = arms[i].end(probe, 1, halfway);
            starts[i] = arms[i].end(probe, -1, halfway);
        }
        below = glyph == Glyph.PLUS ? ends[1] : 0;
        above = glyph == Glyph.PLUS ? ends[3] : 0;
        Arrays.sort(ends);
        Arrays.sort(starts);
        // A dotted line, a digit or an echo can lengthen an arm, but nothing shortens it.
        reach = ends[0];
        gap = starts[3];
    }

    /** The cross whose arms pass a number of steps from a pixel, if there is one that stands out from such a grain. */
    static Optional<Cross> at(Ink ink, int x, int y, Glyph glyph, int probe, int grain) {
        var first = new Arm(ink, x, y, 1, glyph == Glyph.PLUS ? 0 : 1);
        Arm second = first.turned();
        int dimmest = Math.min(
                Math.min(first.level(probe), first.level(-probe)), Math.min(second.level(probe), second.level(-probe)));
        int dark = dimmest - Math.max(FAINT_CONTRAST, 3 * grain);
        if (dimmest < DIMMEST || darkSides(first, probe, dark) + darkSides(second, probe, dark) < 4) {
            return Optional.empty();
        }
        Arm[] arms = {first, second, second.turned(), second.turned().turned()};
        var sides = new int[8];
        for (int i = 0; i < sides.length; i++) {
            sides[i] = arms[i / 2].beside(probe - 1, side(i) * (probe / 3 + 1));
        }
        Arrays.sort(sides);
        return new Tracing(glyph, arms, probe, sides[3]).cross();
    }

    /** Of the four sides of an arm and the one opposite. Most pixels fail here, before anything is allocated. */
    private static int darkSides(Arm arm, int probe, int dark) {
        int count = 0;
        for (int i = 0; i < 4; i++) {
            count += arm.beside(side(i / 2) * (probe - 1), side(i) * (probe / 3 + 1)) <= dark ? 1 : 0;
        }
        return count;
    }

    private Optional<Cross> cross() {
        if (!hasTheShape()) {
            return Optional.empty();
        }
        int[] flanks = flanks();
        if (flanks[4] < FAINT_CONTRAST) {
            return Optional.empty();
        }
        IntSummaryStatistics levels = levels();
        Arm arm = arms[0];
        var centre = new Point(arm.x() + (glyph == Glyph.PLUS ? 0.5 : 1), arm.y() + 0.5);
        return clarity(flanks, levels.getMax() - levels.getMin())
                .map(clarity ->
                        new Cross(arm.ink(), centre, glyph, reach, (int) levels.getAverage(), flanks[4], clarity));
    }

    private boolean hasTheShape() {
        boolean onALine = Math.min(above, below) > Arm.LONGEST;
        return !onALine
                && endedArms() >= 2
                && reach - gap >= 2
                && gap <= reach / 2 + 1
                && (!isOpen() || (inkedCorners() < 3 && gap - starts[1] <= 3));
    }

    private Optional<Clarity> clarity(int[] flanks, int unevenness) {
        int grain = arms[0].ink().grain(arms[0].x(), arms[0].y());
        int chance = CHANCE * grain / (reach - Math.max(1, gap - 1));
        boolean likeAT = below > 1.5 * reach + 1;
        // The gaps between letters make many open shapes, so more is asked of these.
        boolean whole = isOpen() ? endedArms() == 4 && inkedCorners() < 2 && gap - starts[0] <= 2 : endedArms() >= 3;
        if (whole && !likeAT && flanks[1] >= Math.max(PLAIN_CONTRAST, chance) && unevenness < flanks[4]) {
            return Optional.of(Clarity.PLAIN);
        }
        if (flanks[4] < chance || unevenness > Math.max(EVEN, flanks[4] / 2)) {
            return Optional.empty();
        }
        boolean fair = endedArms() >= 3 && !likeAT && flanks[2] >= Math.max(FAINT_CONTRAST, chance);
        return Optional.of(fair ? Clarity.FAIR : Clarity.FAINT);
    }

    private boolean isOpen() {
        return gap > 1;
    }

    private int endedArms() {
        int longest = Math.min(reach + 1 + reach / 4, Arm.LONGEST);
        int ended = 0;
        while (ended < ends.length && ends[ended] <= longest) {
            ended++;
        }
        return ended;
    }

    /** An O has ink all around its dark centre, and an open cross only in its arms. */
    private long inkedCorners() {
        int near = Math.min(reach, gap + 2);
        return Arrays.stream(arms)
                .filter(arm -> arm.brightestBeforeNext(near) > (3 * arm.level(near - 1) + ground) / 4)
                .count();
    }

    /** The contrast on each side of each arm's outer half, the least first, at the width of stroke that fits best. */
    private int[] flanks() {
        int outer = Math.max(3, reach / 2 + 1);
        int widest = glyph == Glyph.PLUS ? Math.max(2, reach / 3 + 1) : reach / 4 + 1;
        return IntStream.rangeClosed(1, widest)
                .mapToObj(away -> IntStream.range(0, 8)
                        .map(i -> arms[i / 2].contrast(outer, reach, side(i) * away))
                        .sorted()
                        .toArray())
                .max(Comparator.comparingInt(flanks -> flanks[1] + flanks[4]))
                .orElseThrow();
    }

    /** Of the arms without their two ends, which smoothing dims. */
    private IntSummaryStatistics levels() {
        var levels = new IntSummaryStatistics();
        for (Arm arm : arms) {
            for (int step = Math.max(2, gap + 1); step < reach; step++) {
                levels.accept(arm.level(step));
            }
        }
        return levels;
    }

    private static int side(int flank) {
        return flank % 2 * 2 - 1;
    }
}
