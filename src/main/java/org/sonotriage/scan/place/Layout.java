package org.sonotriage.scan.place;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sonotriage.imaging.Box;

/** Where the ultrasound pictures are in a frame, which tells how far a line of text can be trusted. */
public record Layout(Box frame, List<Box> panes) {
    /** Shares of the frame's height. */
    private static final double TITLE_ROW = 0.06;

    private static final double BANNER_ROWS = 0.12;

    enum Region {
        /** Names and the time of day are here, and annotations seldom. */
        BANNER,
        /** Between the banner and the picture, or the lower part of a tall banner. */
        ABOVE,
        MARGIN,
        PICTURE
    }

    public boolean isDual() {
        return panes.size() > 1;
    }

    /** First the lines on and under the picture and their neighbours, then the others. The title row is left out. */
    public List<List<Box>> inReadingOrder(List<Box> lines) {
        List<Box> usual = lines.stream().filter(this::isOnOrUnderPicture).toList();
        Map<Boolean, List<Box>> early = lines.stream()
                .filter(line -> !(isAbovePicture(line) && middle(line) < TITLE_ROW * frame.height()))
                .collect(Collectors.partitioningBy(line -> usual.stream().anyMatch(other -> areNear(line, other))));
        return List.of(early.getOrDefault(true, List.of()), early.getOrDefault(false, List.of()));
    }

    Region regionOf(Box line) {
        boolean high = middle(line) < BANNER_ROWS * frame.height();
        if (isAbovePicture(line)) {
            return high ? Region.BANNER : Region.ABOVE;
        }
        // A picture that starts in the title row may have the banner written over it.
        if (high && panes.stream().allMatch(pane -> pane.top() < TITLE_ROW * frame.height() / 2)) {
            return Region.BANNER;
        }
        return panes.stream().anyMatch(pane -> 2 * pane.intersection(line).area() > line.area())
                ? Region.PICTURE
                : Region.MARGIN;
    }

    Box nearestPane(Box line) {
        return panes.stream()
                .min(Comparator.comparingInt(pane -> Math.abs(pane.left() + pane.right() - line.left() - line.right())
                        + 2 * Math.abs(middle(pane) - middle(line))))
                .orElse(frame);
    }

    /** One under the other, or a few words apart in one row. */
    static boolean areNear(Box one, Box other) {
        int height = Math.max(one.height(), other.height());
        int across = Math.max(one.left(), other.left()) - Math.min(one.right(), other.right());
        int down = Math.max(one.top(), other.top()) - Math.min(one.bottom(), other.bottom());
        return down < -height / 3 ? across < 8 * height : down < 2 * height && across < height;
    }

    private boolean isOnOrUnderPicture(Box line) {
        return panes.stream()
                .anyMatch(
                        pane -> middle(line) >= pane.top() && line.right() > pane.left() && line.left() < pane.right());
    }

    private boolean isAbovePicture(Box line) {
        return panes.stream().allMatch(pane -> middle(line) < pane.top());
    }

    private static int middle(Box box) {
        return (box.top() + box.bottom()) / 2;
    }
}
