package org.sonotriage.inference.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** Finds lines of text as rows of strokes. A detector network would take as long as the rest of the analysis. */
public final class LineFinder {
    private static final int LEAST_HEIGHT = 6;
    private static final int MOST_HEIGHT = 96;
    private static final double LEAST_CONTRAST = 1.5;
    private static final int LEAST_TALL_STROKES = 3;

    /** In heights of the line. Between two narrow letters, a space of a fixed-width font is this wide. */
    private static final double WIDEST_GAP = 2.4;

    /** These two bound the work on a picture of noise. */
    private static final int MOST_STROKES = 4000;

    private static final int MOST_LINES = 80;

    private LineFinder() {}

    /** Tight boxes, the boldest first. Some hold no text. */
    public static List<Box> find(Picture picture) {
        List<Stroke> strokes = Stroke.in(picture).stream()
                .filter(stroke -> stroke.box().height() <= MOST_HEIGHT)
                .sorted(Comparator.comparingDouble(Stroke::weight).reversed())
                .limit(MOST_STROKES)
                .toList();
        Set<Stroke> free = new LinkedHashSet<>(strokes);
        List<Box> lines = new ArrayList<>();
        for (Stroke seed : strokes) {
            if (lines.size() == MOST_LINES
                    || seed.box().height() < LEAST_HEIGHT
                    || seed.contrast() < LEAST_CONTRAST
                    || !free.contains(seed)) {
                continue;
            }
            List<Stroke> row = rowThrough(seed, free);
            if (row.stream().filter(stroke -> isTall(stroke, seed)).count() >= LEAST_TALL_STROKES) {
                Box line = around(row, seed);
                lines.add(line);
                partsOf(line, free).forEach(free::remove);
            }
        }
        return lines;
    }

    /** Where small strokes outweigh the large ones, they are text in or beside a pictogram, and stay free. */
    private static List<Stroke> partsOf(Box line, Set<Stroke> free) {
        Box area = line.grown(line.height() / 4);
        List<Stroke> all =
                free.stream().filter(stroke -> area.contains(stroke.box())).toList();
        List<Stroke> large = all.stream()
                .filter(stroke -> 3 * stroke.box().height() > line.height())
                .toList();
        return weight(large) > 0.4 * weight(all) ? all : large;
    }

    private static double weight(List<Stroke> strokes) {
        return strokes.stream().mapToDouble(Stroke::weight).sum();
    }

    private static List<Stroke> rowThrough(Stroke seed, Set<Stroke> free) {
        List<Stroke> level = free.stream()
                .filter(stroke -> isLevel(stroke.box(), seed.box()) && stroke.contrast() > 0.3 * seed.contrast())
                .sorted(Comparator.comparingInt(stroke -> stroke.box().left()))
                .toList();
        int first = level.indexOf(seed);
        int last = first;
        double widestGap = WIDEST_GAP * seed.box().height();
        while (first > 0 && gapAfter(level, first - 1) <= widestGap) {
            first--;
        }
        while (last < level.size() - 1 && gapAfter(level, last) <= widestGap) {
            last++;
        }
        return level.subList(first, last + 1);
    }

    private static int gapAfter(List<Stroke> level, int index) {
        return level.get(index + 1).box().left() - level.get(index).box().right();
    }

    /** With room for the ascenders and descenders that the seed may lack. */
    private static boolean isLevel(Box stroke, Box seed) {
        int room = (seed.height() + 1) / 2;
        int middle = (stroke.top() + stroke.bottom()) / 2;
        return middle >= seed.top()
                && middle < seed.bottom()
                && stroke.top() >= seed.top() - room
                && stroke.bottom() <= seed.bottom() + room
                && 4 * stroke.height() >= seed.height();
    }

    private static boolean isTall(Stroke stroke, Stroke seed) {
        return stroke.box().height() >= 0.6 * seed.box().height() && stroke.contrast() >= 0.5 * seed.contrast();
    }

    /** Faint and short strokes may be speckle, so they lengthen a line but do not raise it. */
    private static Box around(List<Stroke> row, Stroke seed) {
        Box all = row.stream().map(Stroke::box).reduce(seed.box(), Box::joined);
        Box tall = row.stream()
                .filter(stroke -> isTall(stroke, seed))
                .map(Stroke::box)
                .reduce(seed.box(), Box::joined);
        return new Box(all.left(), tall.top(), all.right(), tall.bottom());
    }
}
