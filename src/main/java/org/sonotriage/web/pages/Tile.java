package org.sonotriage.web.pages;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.sonotriage.imaging.Point;
import org.sonotriage.worklist.StudyView;
import org.sonotriage.worklist.StudyView.ImageView;
import org.sonotriage.worklist.StudyView.MarkView;

/** One frame on the study page, with the marks that were measured on it. */
public record Tile(ImageView image, int frame, List<MarkView> marks) {
    /** By finding, the most suspicious first. */
    static List<Tile> marked(StudyView study) {
        return study.images().stream()
                .flatMap(image -> image.marks().stream()
                        .collect(Collectors.groupingBy(MarkView::frame, TreeMap::new, Collectors.toList()))
                        .entrySet()
                        .stream()
                        .map(frame -> new Tile(image, frame.getKey(), frame.getValue())))
                .sorted(Comparator.comparingInt(Tile::finding).thenComparingDouble(tile -> -tile.probability()))
                .toList();
    }

    static List<Tile> unmarked(StudyView study) {
        return study.images().stream()
                .filter(image -> image.marks().isEmpty())
                .map(image -> new Tile(image, 1, List.of()))
                .toList();
    }

    /** Just above the outline, and inside the picture. */
    public Point labelOf(MarkView mark) {
        Point top = mark.outline().stream()
                .min(Comparator.comparingDouble(Point::y))
                .orElseThrow();
        return new Point(top.x(), Math.max(textSize(), top.y() - textSize() / 2.0));
    }

    public int textSize() {
        return Math.max(8, image.columns() / 30);
    }

    private int finding() {
        return marks.stream().mapToInt(MarkView::finding).min().orElse(0);
    }

    private double probability() {
        return marks.stream().mapToDouble(MarkView::probability).max().orElse(0);
    }
}
