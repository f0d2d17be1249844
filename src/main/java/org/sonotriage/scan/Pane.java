package org.sonotriage.scan;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.HeatMap;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/**
 * One ultrasound picture on a screen.
 *
 * @param box where it is in the frame
 * @param grey its pixels, with the skin at the top
 * @param pixelAspect a pixel's height over its width
 * @param upsideDown the frame shows it with the skin at the bottom
 */
public record Pane(Box box, Picture grey, double pixelAspect, boolean upsideDown) {
    public Pane(Box box, Picture grey, double pixelAspect) {
        this(box, grey, pixelAspect, false);
    }

    /** A part of it at full depth, counted from its own left edge. */
    public Pane columns(int from, int to) {
        var part = new Box(from, 0, to, box.height());
        return new Pane(part.moved(box.left(), box.top()), grey.crop(part), pixelAspect, upsideDown);
    }

    public Mask fromFrame(Mask outline) {
        Mask moved = outline.moved(-box.left(), -box.top());
        return upsideDown ? moved.flipped(box.height()) : moved;
    }

    public Mask toFrame(Mask outline) {
        return (upsideDown ? outline.flipped(box.height()) : outline).moved(box.left(), box.top());
    }

    public HeatMap toFrame(HeatMap evidence) {
        return (upsideDown ? evidence.flipped(box.height()) : evidence).moved(box.left(), box.top());
    }
}
