package org.sonotriage.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/**
 * What the pixels of one frame show: B-mode pictures, or a reason not to score it.
 *
 * @param obstacle null exactly when there are panes
 * @param beliesRegions the tissue is not where the regions say, so their scale is not to be trusted either
 */
public record Screen(List<Pane> panes, @Nullable String obstacle, boolean beliesRegions) {
    /** Regions that hold less than this of the visible tissue are wrong, and would hide the rest. */
    private static final double LEAST_COVERED = 0.6;

    public static Screen of(Picture frame, Regions regions) {
        Picture grey = frame.grey();
        List<TissueArea> visible = TissueArea.find(grey, grey.bounds());
        if (regions.panes().isEmpty() || regions.panes().equals(List.of(grey.bounds()))) {
            return of(frame, grey, visible, regions, false);
        }
        List<TissueArea> stated = regions.panes().stream()
                .flatMap(pane -> TissueArea.find(grey, pane).stream())
                .toList();
        boolean belied = size(stated) < LEAST_COVERED * size(visible);
        return of(frame, grey, belied ? visible : stated, regions, belied);
    }

    /** The box around all panes. */
    public Box extent() {
        return panes.stream().map(Pane::box).reduce(Box::joined).orElseThrow();
    }

    private static Screen of(Picture frame, Picture grey, List<TissueArea> areas, Regions regions, boolean belied) {
        if (areas.stream().anyMatch(area -> ColourOverlay.isOn(frame, area.box()))) {
            return skipped("colour Doppler or elastography, not B-mode");
        }
        if (regions.panes().isEmpty()
                && areas.stream().anyMatch(area -> area.grain().isTrace())) {
            return skipped("an M-mode or spectral trace, not B-mode");
        }
        List<Pane> panes = areas.stream()
                .filter(area -> !area.grain().isMereNoise())
                .flatMap(area -> DualView.split(grey, area.box()).stream()
                        .map(box -> new Pane(box, area.cut(box), regions.pixelAspectOf(box))))
                .toList();
        return panes.isEmpty()
                ? skipped("no tissue: the picture is blank or shows only text")
                : new Screen(panes, null, belied);
    }

    private static Screen skipped(String obstacle) {
        return new Screen(List.of(), obstacle, false);
    }

    private static long size(List<TissueArea> areas) {
        return areas.stream()
                .filter(area -> !area.grain().isMereNoise())
                .mapToLong(area -> area.box().area())
                .sum();
    }
}
