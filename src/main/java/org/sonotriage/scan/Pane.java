package org.sonotriage.scan;

import java.util.Arrays;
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
    /** Small enough for the tip of a caliper to show in one. */
    private static final int PATCH = 8;

    public Pane(Box box, Picture grey, double pixelAspect) {
        this(box, grey, pixelAspect, false);
    }

    /** A part of it at full depth, counted from its own left edge. */
    public Pane columns(int from, int to) {
        var part = new Box(from, 0, to, box.height());
        return new Pane(part.moved(box.left(), box.top()), grey.crop(part), pixelAspect, upsideDown);
    }

    /** No patch differs by more than one level on average. */
    boolean standsStillSince(Pane earlier) {
        if (!box.equals(earlier.box)) {
            return false;
        }
        var changes = new int[Math.ceilDiv(grey.width(), PATCH)];
        for (int y = 0; y < grey.height(); y++) {
            if (y % PATCH == 0) {
                Arrays.fill(changes, 0);
            }
            for (int x = 0; x < grey.width(); x++) {
                changes[x / PATCH] += Math.abs(grey.at(x, y) - earlier.grey.at(x, y));
                if (changes[x / PATCH] > PATCH * PATCH) {
                    return false;
                }
            }
        }
        return true;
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
