package org.sonotriage.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.imaging.HeatMap;
import org.sonotriage.imaging.Mask;

/**
 * A candidate that is shown, on one image.
 *
 * @param frame the key frame, counted from 1, on which it is measured
 * @param sightings its outline on each frame where it was seen, in order
 * @param description on the key frame; empty in what older releases stored
 * @param evidence on the key frame, from a pack whose classifier gives a heat map
 * @param traits null in what older releases stored
 */
public record Mark(
        int frame,
        double probabilityOfMalignancy,
        @Nullable Measurements measurements,
        List<Sighting> sightings,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Term> description,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable HeatMap evidence,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Traits traits) {
    /** On the source's own pixel grid. */
    public record Sighting(int frame, Mask mask) {}

    public Mask mask() {
        for (Sighting sighting : sightings) {
            if (sighting.frame == frame) {
                return sighting.mask;
            }
        }
        throw new IllegalStateException("a mark has no outline on its key frame");
    }

    public double percent() {
        return percent(probabilityOfMalignancy);
    }

    /** Never 0% or 100%: the model knows neither. */
    public static String inWords(double probability) {
        double percent = percent(probability);
        return percent < 1 ? "<1%" : percent > 99 ? ">99%" : Math.round(percent) + "%";
    }

    public static double percent(double probability) {
        return Math.round(probability * 1000) / 10.0;
    }

    /** Whether both outline the same thing, on two copies of one picture. */
    public boolean isTwinOf(Mark other) {
        return mask().dice(other.mask()) > 0.7;
    }

    /** With the key frame's sighting, and evenly spread others up to about this number. */
    public Mark thinnedTo(int most) {
        int every = (sightings.size() - 1) / Math.max(1, most) + 1;
        List<Sighting> kept = IntStream.range(0, sightings.size())
                .filter(i -> (most > 1 && i % every == 0) || sightings.get(i).frame == frame)
                .mapToObj(sightings::get)
                .toList();
        return new Mark(frame, probabilityOfMalignancy, measurements, kept, description, evidence, traits);
    }
}
