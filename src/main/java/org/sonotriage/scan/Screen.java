package org.sonotriage.scan;

import java.util.List;
import java.util.stream.IntStream;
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

    /** A frame in which all depth runs upwards is searched upright, and so gives just what it would have given. */
    private record View(Picture picture, Regions regions) {
        /** From the frame to the view, or back. */
        Box turned(Box box) {
            return regions.isUpsideDown() ? box.flipped(picture.height()) : box;
        }

        Pane pane(Box inView, Picture grey) {
            Box box = turned(inView);
            boolean upsideDown = regions.isUpsideDown(box);
            return new Pane(
                    box,
                    upsideDown == regions.isUpsideDown() ? grey : grey.flipped(),
                    regions.pixelAspectOf(box),
                    upsideDown);
        }
    }

    public static Screen of(Picture frame, Regions regions) {
        var view = new View(regions.isUpsideDown() ? frame.flipped() : frame, regions);
        Picture grey = view.picture.grey();
        List<TissueArea> visible = TissueArea.find(grey, grey.bounds());
        if (regions.panes().isEmpty() || regions.panes().equals(List.of(grey.bounds()))) {
            return of(view, visible, false);
        }
        List<TissueArea> stated = regions.panes().stream()
                .flatMap(pane -> TissueArea.find(grey, view.turned(pane)).stream())
                .toList();
        boolean belied = size(stated) < LEAST_COVERED * size(visible);
        return of(view, belied ? visible : stated, belied);
    }

    /** The box around all panes. */
    public Box extent() {
        return panes.stream().map(Pane::box).reduce(Box::joined).orElseThrow();
    }

    /** As in a clip that was frozen. */
    public boolean standsStillSince(Screen earlier) {
        return panes.size() == earlier.panes.size()
                && IntStream.range(0, panes.size()).allMatch(i -> panes.get(i).standsStillSince(earlier.panes.get(i)));
    }

    private static Screen of(View view, List<TissueArea> areas, boolean belied) {
        if (areas.stream().anyMatch(area -> ColourOverlay.isOn(view.picture, area.box()))) {
            return skipped("colour Doppler or elastography, not B-mode");
        }
        if (view.regions.panes().isEmpty()
                && areas.stream().anyMatch(area -> area.grain().isTrace())) {
            return skipped("an M-mode or spectral trace, not B-mode");
        }
        List<Pane> panes = areas.stream()
                .filter(area -> !area.grain().isMereNoise())
                .flatMap(area -> DualView.split(view.picture.grey(), area.box()).stream()
                        .map(box -> view.pane(box, area.cut(box))))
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
