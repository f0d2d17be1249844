package org.sonotriage.scan.calipers;

import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** Finds what the sonographer measured. docs/calipers.md has the method and its figures. */
public final class Calipers {
    private Calipers() {}

    /**
     * The measurements in one pane, those with two axes first.
     *
     * @param frame in colour or grey
     * @param pane the tissue area, in which the centres of the crosses must lie
     */
    public static List<Measurement> in(Picture frame, Box pane) {
        return Pairing.measurements(Crosses.in(Ink.viewsOf(frame), pane));
    }
}
