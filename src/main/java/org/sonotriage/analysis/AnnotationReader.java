package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.text.LineFinder;
import org.sonotriage.inference.text.Recogniser;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.Screen;
import org.sonotriage.scan.place.Annotation;
import org.sonotriage.scan.place.Layout;
import org.sonotriage.scan.place.Line;

/** Reads what the sonographer typed onto a frame. The text itself, which may name the patient, does not leave here. */
public final class AnnotationReader {
    private AnnotationReader() {}

    /** Any number of threads may call it. */
    public static Annotation read(Picture frame, Screen screen) {
        var layout =
                new Layout(frame.bounds(), screen.panes().stream().map(Pane::box).toList());
        List<Box> boxes = LineFinder.find(frame);
        List<Line> lines = new ArrayList<>();
        // Most text on a screen is the scanner's own, so the usual places come first and may spare us the rest.
        for (List<Box> round : layout.inReadingOrder(boxes)) {
            round.forEach(box -> lines.add(new Line(Recogniser.read(frame, box), box)));
            Annotation soFar = Annotation.of(lines, layout);
            if (soFar.isComplete() && !layout.isDual()) {
                return soFar;
            }
        }
        return Annotation.of(lines, layout);
    }
}
