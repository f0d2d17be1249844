package org.sonotriage.report.pictures;

import java.awt.Color;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Picture;
import org.sonotriage.report.Wording;
import org.sonotriage.study.Study;

/** A study on one sheet: its priority, and its most suspicious key images. */
public final class SummarySheet {
    private static final int MOST_TILES = 4;
    private static final int WIDEST_TILE = 720;
    private static final int GAP = 8;
    private static final int HEAD = 72;

    private SummarySheet() {}

    /** The study must have a mark. */
    public static Picture draw(Study study) throws IOException {
        List<KeyImage> all = KeyImage.all(study);
        List<Picture> tiles = new ArrayList<>();
        for (KeyImage key : all.stream()
                .sorted(Comparator.comparingDouble(KeyImage::probability).reversed())
                .limit(MOST_TILES)
                .toList()) {
            Picture drawn = key.draw();
            tiles.add(
                    drawn.width() <= WIDEST_TILE
                            ? drawn
                            : drawn.resize(WIDEST_TILE, drawn.height() * WIDEST_TILE / drawn.width()));
        }
        int columnWidth = tiles.stream().mapToInt(Picture::width).max().orElseThrow() + GAP;
        int columns = Math.min(2, tiles.size());
        int rowHeight = tiles.stream().mapToInt(Picture::height).max().orElseThrow() + GAP;
        int width = columns * columnWidth - GAP;
        var canvas = new Canvas(width, HEAD + rowHeight * ((tiles.size() + 1) / 2));
        String title = "Research AI: " + Wording.headline(study);
        canvas.text(title, GAP, GAP, Canvas.textHeightToFit(title, width - 2 * GAP, 30), Color.WHITE);
        String shown = all.size() > tiles.size()
                ? "The " + tiles.size() + " most suspicious of " + all.size() + " marked images. "
                : "";
        KeyImage.write(canvas, shown + "Several marks may show one lesion.", width, 42, Color.LIGHT_GRAY);
        for (int i = 0; i < tiles.size(); i++) {
            canvas.draw(tiles.get(i), i % 2 * columnWidth, HEAD + i / 2 * rowHeight);
        }
        return canvas.toPicture();
    }
}
