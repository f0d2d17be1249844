package org.sonotriage.report.pictures;

import java.awt.Color;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;
import org.sonotriage.scan.Regions;

/** A mark with its outline and some tissue around it, as a square in the body's proportions. */
public record CloseUp(int side, double context) {
    private static final double LINE = 2.5;

    public Picture of(Picture frame, Regions regions, Mask mark, Color colour) {
        Box window = mark.bounds().squareAround(context, regions.pixelAspectOf(mark.bounds()));
        var canvas = new Canvas(side, side);
        canvas.draw(frame.crop(window).resize(side, side), 0, 0);
        canvas.line(
                new Outline(mark)
                        .points().stream()
                                .map(point -> new Point(
                                        (point.x() - window.left()) * side / window.width(),
                                        (point.y() - window.top()) * side / window.height()))
                                .toList(),
                colour,
                LINE);
        return canvas.toPicture();
    }
}
