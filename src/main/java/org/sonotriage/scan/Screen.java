package org.sonotriage.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Picture;

/**
 * What the pixels of one frame show: B-mode pictures, or a reason not to score it.
 *
 * @param obstacle null exactly when there are panes
 */
public record Screen(List<Pane> panes, @Nullable String obstacle) {
    /** Regions that hold less than this of the visible tissue are wrong, and would hide the rest. */
    private static final double LEAST_COVERED = 0.6;

    public static Screen of(Picture frame, Regions regions) {
        Picture grey = frame.grey();
        List<TissueArea> all = areas(grey, regions);
        if (all.stream().anyMatch(area -> ColourOverlay.isOn(frame, area.box()))) {
            return new Screen(List.of(), "colour Doppler or elastography, not B-mode");
        }
        if (regions.isEmpty() && all.stream().anyMatch(area -> area.grain().isTrace())) {
            return new Screen(List.of(), "an M-mode or spectral trace, not B-mode");
        }
        List<TissueArea> areas =
                all.stream().filter(area -> !area.grain().isMereNoise()).toList();
        if (areas.isEmpty()) {
            return new Screen(List.of(), "no tissue: the picture is blank or shows only text");
        }

        return new Screen(
                areas.stream()
                        .flatMap(area -> DualView.split(grey, area.box()).stream()
                                .map(box -> new Pane(box, area.cut(box), regions.pixelAspectOf(box))))
                        .toList(),
                null);
    }

    private static List<TissueArea> areas(Picture grey, Regions regions) {
        List<TissueArea> visible = TissueArea.find(grey, grey.bounds());
        if (regions.panes().isEmpty() || regions.panes().equals(List.of(grey.bounds()))) {
            return visible;
        }
        List<TissueArea> stated = regions.panes().stream()
                .flatMap(pane -> TissueArea.find(grey, pane).stream())
                .toList();
        return size(stated) >= LEAST_COVERED * size(visible) ? stated : visible;
    }

    private static long size(List<TissueArea> areas) {
        return areas.stream().mapToLong(area -> area.box().area()).sum();
    }
}
