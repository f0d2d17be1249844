package org.sonotriage.inference;

import java.util.List;
import org.sonotriage.imaging.Bm3d;
import org.sonotriage.imaging.Picture;

/** The steps that a stage may name, applied in order to its grey view. Tensor work belongs inside the graph. */
public enum Preparation {
    /** Stretches the view to the stage's size. */
    RESIZE,
    /** Takes out speckle. */
    BM3D;

    private static final double SPECKLE_IN_LEVELS = 12;

    public static Picture apply(List<Preparation> steps, Picture view, int size) {
        Picture prepared = view;
        for (Preparation step : steps) {
            prepared = switch (step) {
                case RESIZE -> prepared.resize(size, size);
                case BM3D -> Bm3d.denoise(prepared, SPECKLE_IN_LEVELS);
            };
        }
        return prepared;
    }
}
