package org.sonotriage.report.pictures;

import java.awt.Color;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Picture;
import org.sonotriage.report.MarkColour;
import org.sonotriage.report.Wording;
import org.sonotriage.study.Finding;
import org.sonotriage.study.Impression;
import org.sonotriage.study.Study;

/** A study on one screen of 1,920 by 1,080: its priority, a tile for each of its worst findings, and a list of the rest. */
public final class SummarySheet {
    private static final int MOST_TILES = 6;
    private static final int MOST_COLUMNS = 3;
    private static final int MOST_LISTED = 6;
    private static final int LARGE_VIEW = 420;
    private static final int SMALL_VIEW = 280;
    private static final int GAP = 16;
    private static final int HEAD = 54;
    private static final int LINE = 22;

    private SummarySheet() {}

    /** The study must have a finding. */
    public static Picture draw(Study study) throws IOException {
        List<Finding> findings = study.findings();
        long raised = findings.stream()
                .filter(finding -> finding.isRaised(study.thresholds()))
                .count();
        int tiles = Math.clamp(raised, 1, MOST_TILES);
        var tile = new FindingTile(tiles < MOST_COLUMNS ? LARGE_VIEW : SMALL_VIEW);
        int columns = Math.min(MOST_COLUMNS, tiles);
        int width = columns * (tile.width() + GAP) + GAP;
        int foot = HEAD + Math.ceilDiv(tiles, columns) * (tile.height() + GAP);
        List<String> lines = listed(findings.subList(tiles, findings.size()), study);
        var canvas = new Canvas(width, foot + lines.size() * LINE + GAP);
        String title = "Research AI: " + Wording.headline(study);
        canvas.text(title, GAP, GAP / 2, Canvas.textHeightToFit(title, width - 2 * GAP, 30), Color.WHITE);
        for (int i = 0; i < tiles; i++) {
            Finding finding = findings.get(i);
            canvas.draw(
                    tile.draw(finding, MarkColour.of(finding, study).colour()),
                    GAP + i % columns * (tile.width() + GAP),
                    HEAD + i / columns * (tile.height() + GAP));
        }
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            canvas.text(
                    line, GAP, foot + i * LINE, Canvas.textHeightToFit(line, width - 2 * GAP, LINE), Color.LIGHT_GRAY);
        }
        return canvas.toPicture();
    }

    private static List<String> listed(List<Finding> others, Study study) {
        List<String> lines = new ArrayList<>(
                others.stream().limit(MOST_LISTED).map(Finding::briefLine).toList());
        if (others.size() > MOST_LISTED) {
            lines.add("The structured report lists " + (others.size() - MOST_LISTED) + " more.");
        }
        Impression.notAssessed(study).ifPresent(lines::add);
        lines.add("Not a cleared medical device. One lesion may be listed twice, or two as one.");
        return lines;
    }
}
