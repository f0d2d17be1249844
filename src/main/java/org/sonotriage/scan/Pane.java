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
