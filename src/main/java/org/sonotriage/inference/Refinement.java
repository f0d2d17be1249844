package org.sonotriage.inference;

import java.util.Arrays;
import java.util.Comparator;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Levels;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/** What is done to an outline that the segmenter is unsure of. */
public enum Refinement {
    /** Splits its surroundings into four bands of grey, and takes the darker ones as far as they agree with it best. */
    OTSU;

    private static final int BANDS = 4;
    private static final int SPECKLE_IN_PIXELS = 6;
    private static final double LEAST_AGREEMENT = 0.5;

    Mask apply(Picture grey, Mask outline) {
        Box box = outline.bounds();
        Box window = box.grown(Math.max(box.width(), box.height()) / 5).intersection(grey.bounds());
        Picture smooth = grey.crop(window)
                .resize(window.width() / SPECKLE_IN_PIXELS + 1, window.height() / SPECKLE_IN_PIXELS + 1)
                .resize(window.width(), window.height());
        return Arrays.stream(new Levels(smooth, Mask.where(smooth.bounds(), (x, y) -> true)).otsu(BANDS))
                .mapToObj(level -> Mask.where(smooth.bounds(), (x, y) -> smooth.at(x, y) <= level))
                .flatMap(dark -> dark.moved(window.left(), window.top()).blobs().stream())
                .filter(dark -> dark.dice(outline) >= LEAST_AGREEMENT)
                .max(Comparator.comparingDouble(outline::dice))
                .map(Mask::solid)
                .orElse(outline);
    }
}
