package org.sonotriage.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Mask;

/**
 * One mark on one image.
 *
 * @param frame the key frame, counted from 1, on which it is measured
 * @param sightings its outline on each frame where it was seen, in order
 */
public record Lesion(
        int frame, double probabilityOfMalignancy, @Nullable Measurements measurements, List<Sighting> sightings) {
    /** On the source's own pixel grid. */
    public record Sighting(int frame, Mask mask) {}

    public Mask mask() {
        return sightings.stream()
                .filter(sighting -> sighting.frame == frame)
                .findFirst()
                .orElseThrow()
                .mask;
    }
}
