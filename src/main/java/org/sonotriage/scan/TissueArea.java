package org.sonotriage.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Levels;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/** Where the ultrasound picture is on a screen, without banner, text, scales and grey bars. */
final class TissueArea {
    private static final int LEAST_SIDE = 48;
    private static final int LEAST_CELLS = 5;

    /** Of the largest patch: smaller ones are thumbnails and body markers. */
    private static final double LEAST_SHARE = 0.12;

    /** Of the height that was searched: less is a panorama, or only the ring-down of a probe in air. */
    private static final double LEAST_DEPTH = 0.25;

    /** Of the largest deep picture: a smaller shallow one is a row of thumbnails. */
    private static final double LEAST_SHALLOW_SHARE = 0.5;

    private static final int RING_DOWN_PIXELS = 150;
    private static final int EDGE_WIDTH = 2;
    private static final int LEAST_EDGE = 8;

    private static final double FLAT_SHARE = 0.7;
    private static final int INK = 64;
    private static final int HULL_MARGIN = 5;

    private final Picture grey;
    private final Texture texture;
    private final Mask cells;
    private final Box box;
    private @Nullable Grain grain;

    private TissueArea(Picture grey, Texture texture, Mask cells, Box within) {
        this.grey = grey;
        this.texture = texture;
        this.cells = cells;
        this.box = grownToItsEdges(texture.inPixels(cells.bounds().grown(-1)), within);
    }

    static List<TissueArea> find(Picture grey, Box within) {
        var texture = new Texture(grey, within);
        List<Mask> patches = texture.denseCells().blobs();
        List<TissueArea> areas = new ArrayList<>();
        for (Mask patch : patches) {
            Box box = patch.bounds();
            if (patch.area() < LEAST_SHARE * patches.getFirst().area()
                    || Math.min(box.width(), box.height()) < LEAST_CELLS) {
                continue;
            }
            // A shadow or a large cyst can cut one picture into several patches.
            var area = new TissueArea(grey, texture, patch, within);
            for (TissueArea earlier : List.copyOf(areas)) {
                if (earlier.belongsWith(area)) {
                    areas.remove(earlier);
                    area = new TissueArea(grey, texture, area.cells.union(earlier.cells), within);
                }
            }
            areas.add(area);
        }
        areas.removeIf(area -> Math.min(area.box.width(), area.box.height()) < LEAST_SIDE);
        long largest = areas.stream()
                .filter(area -> area.isDeep(within))
                .mapToLong(area -> area.box.area())
                .max()
                .orElse(0);
        areas.removeIf(area ->
                !area.isDeep(within) && (area.box.area() < LEAST_SHALLOW_SHARE * largest || area.mayBeRingDown()));
        return areas;
    }

    private boolean isDeep(Box within) {
        return box.height() >= LEAST_DEPTH * within.height();
    }

    /** A curved probe's has the grain of tissue, but it soon fades to nothing, where a picture ends at an edge. */
    private boolean mayBeRingDown() {
        int step = medianOfRow(box.bottom() - EDGE_WIDTH) - medianOfRow(box.bottom() + EDGE_WIDTH);
        return !grain().isPlainlyTissue() || (box.height() < RING_DOWN_PIXELS && Math.abs(step) < LEAST_EDGE);
    }

    private int medianOfRow(int y) {
        Picture row = grey.crop(new Box(box.left(), y, box.right(), y + 1));
        return new Levels(row, Mask.where(row.bounds(), (across, down) -> true)).median();
    }

    Grain grain() {
        if (grain == null) {
            grain = Grain.of(grey, box);
        }
        return grain;
    }

    Box box() {
        return box;
    }

    /** The pixels of a part of this area, with any text in the corners beside a sector made black. */
    Picture cut(Box part) {
        byte[] samples = grey.crop(part).samples().clone();
        for (Mask.Run corner : corners().runs()) {
            Box ink = texture.inPixels(new Box(corner.from(), corner.y(), corner.to(), corner.y() + 1))
                    .intersection(part);
            for (int y = ink.top(); y < ink.bottom(); y++) {
                for (int x = ink.left(); x < ink.right(); x++) {
                    if (grey.at(x, y) > INK) {
                        samples[(y - part.top()) * part.width() + x - part.left()] = 0;
                    }
                }
            }
        }
        return new Picture(part.width(), part.height(), 1, samples);
    }

    /** Cells well outside the tissue's convex hull. */
    private Mask corners() {
        Mask.PixelTest tissue = cells.lookup();
        Mask.PixelTest hull = cells.convexHull(HULL_MARGIN);
        return Mask.where(cells.bounds(), (x, y) -> !tissue.test(x, y) && !hull.test(x, y));
    }

    /** Side by side at one height, or one above the other in one column of the screen. */
    private boolean belongsWith(TissueArea other) {
        Box shared = box.intersection(other.box);
        boolean sameColumn = shared.width() > 0.8 * Math.min(box.width(), other.box.width());
        boolean sameRow = shared.height() > 0.8 * Math.min(box.height(), other.box.height());
        return shared.area() > 0
                || sameRow
                || (sameColumn && Math.max(box.width(), other.box.width()) < 1.15 * shared.width());
    }

    /** Cells stop short of dark tissue and of the exact border, so each side moves out until it meets flat ground. */
    private Box grownToItsEdges(Box core, Box within) {
        int left = core.left();
        int top = core.top();
        int right = core.right();
        int bottom = core.bottom();
        while (top > within.top() && !isFlat(new Box(left, top - 1, right, top))) {
            top--;
        }
        while (bottom < within.bottom() && !isFlat(new Box(left, bottom, right, bottom + 1))) {
            bottom++;
        }
        while (left > within.left() && !isFlat(new Box(left - 1, top, left, bottom))) {
            left--;
        }
        while (right < within.right() && !isFlat(new Box(right, top, right + 1, bottom))) {
            right++;
        }
        return new Box(left, top, right, bottom);
    }

    private boolean isFlat(Box line) {
        var histogram = new int[256 + 2];
        for (byte level : grey.crop(line).samples()) {
            for (int near = 0; near < 3; near++) {
                histogram[(level & 0xFF) + near]++;
            }
        }
        return Arrays.stream(histogram).max().orElseThrow() >= FLAT_SHARE * line.area();
    }
}
