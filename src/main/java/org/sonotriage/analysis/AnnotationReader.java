package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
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
    private static final int LINES_REMEMBERED = 512;

    /** A scanner draws its settings alike on each image, and reading them again would be most of the work. */
    private final Map<Pixels, Line> remembered = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Pixels, Line> eldest) {
            return size() > LINES_REMEMBERED;
        }
    });

    private record Pixels(Box box, int width, String digest) {}

    /** Any number of threads may call it. A screen without a picture has no annotation. */
    public Annotation read(Picture frame, Screen screen) {
        if (screen.panes().isEmpty()) {
            return Annotation.NONE;
        }
        var layout = new Layout(
                frame.bounds(), screen.panes().stream().map(Pane::box).toList());
        List<Box> boxes = LineFinder.find(frame);
        List<Line> lines = new ArrayList<>();
        // Most text on a screen is the scanner's own, so the usual places come first and may spare us the rest.
        for (List<Box> round : layout.inReadingOrder(boxes)) {
            round.forEach(box -> lines.add(line(frame, box)));
            Annotation soFar = Annotation.of(lines, layout);
            if (soFar.isComplete() && !layout.isDual()) {
                return soFar;
            }
        }
        return Annotation.of(lines, layout);
    }

    private Line line(Picture frame, Box box) {
        Picture window = frame.crop(Recogniser.windowAround(box, frame));
        var pixels = new Pixels(box, window.width(), DigestUtils.sha256Hex(window.samples()));
        Line line = remembered.get(pixels);
        if (line == null) {
            line = new Line(Recogniser.read(frame, box), box);
            remembered.put(pixels, line);
        }
        return line;
    }
}
