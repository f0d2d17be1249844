package org.sonotriage.web.pages;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.sonotriage.imaging.Point;
import org.sonotriage.worklist.StudyView;
import org.sonotriage.worklist.StudyView.Finding;
import org.sonotriage.worklist.StudyView.Image;

/** One frame on the study page, with the marks that were measured on it. */
public record Tile(Image image, int frame, List<Finding> findings) {
    /** The most suspicious first. */
    static List<Tile> marked(StudyView study) {
        return study.images().stream()
                .flatMap(image -> image.findings().stream()
                        .collect(Collectors.groupingBy(Finding::frame, TreeMap::new, Collectors.toList()))
                        .entrySet()
                        .stream()
                        .map(frame -> new Tile(image, frame.getKey(), frame.getValue())))
                .sorted(Comparator.comparingDouble(Tile::probability).reversed())
                .toList();
    }

    static List<Tile> unmarked(StudyView study) {
        return study.images().stream()
                .filter(image -> image.findings().isEmpty())
                .map(image -> new Tile(image, 1, List.of()))
                .toList();
    }

    /** Just above the outline, and inside the picture. */
    public Point labelOf(Finding finding) {
        Point top =
                finding.outline().stream().min(Comparator.comparing(Point::y)).orElseThrow();
        return new Point(top.x(), Math.max(textSize(), top.y() - textSize() / 2.0));
    }

    public int textSize() {
        return Math.max(8, image.columns() / 30);
    }

    private double probability() {
        return findings.stream().mapToDouble(Finding::probability).max().orElse(0);
    }
}
