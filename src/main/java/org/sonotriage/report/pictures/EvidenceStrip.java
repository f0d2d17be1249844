package org.sonotriage.report.pictures;

import java.awt.Color;
import java.util.List;
import java.util.Objects;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.HeatMap;
import org.sonotriage.imaging.Picture;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.Study;

/** The heat maps of a frame's marks, in a row of their own, so that no tint hides the tissue. */
record EvidenceStrip(Study study, List<NumberedMark> marks) {
    private static final int TILE = 200;
    private static final int GAP = 8;
    private static final int LEGEND = 26;
    private static final int MOST = 3;

    EvidenceStrip {
        marks = marks.stream()
                .filter(mark -> mark.mark().evidence() != null)
                .limit(MOST)
                .toList();
    }

    int height() {
        return marks.isEmpty() ? 0 : LEGEND + TILE + GAP;
    }

    void draw(Canvas canvas, Picture frame, int width, int top) {
        if (!marks.isEmpty()) {
            KeyImage.write(canvas, "Evidence: red for malignancy, blue against", width, top, Color.LIGHT_GRAY);
        }
        for (int i = 0; i < marks.size(); i++) {
            HeatMap evidence = Objects.requireNonNull(marks.get(i).mark().evidence());
            int left = GAP + i * (TILE + GAP);
            canvas.draw(evidence.over(frame.grey(), TILE), left, top + LEGEND);
            canvas.text(
                    String.valueOf(study.findingOf(marks.get(i)).number()),
                    left,
                    top + LEGEND,
                    LEGEND - 4,
                    Color.WHITE);
        }
    }
}
