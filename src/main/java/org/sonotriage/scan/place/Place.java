package org.sonotriage.scan.place;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where an image was taken. What is not stated is null, and so is what is stated in two ways.
 *
 * @param clock the hour, from 1 to 12
 * @param halfPast it lies between that hour and the next
 * @param sidesDisagree both sides are stated, so it has neither
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Place(
        Side side,
        @Nullable Integer clock,
        boolean halfPast,
        @Nullable Zone zone,
        @Nullable Double cmFromNipple,
        @Nullable Plane plane,
        boolean sidesDisagree) {
    public static final Place NOT_STATED = on(Side.NOT_STATED);

    public static Place on(Side side) {
        return new Place(side, null, false, null, null, null, false);
    }

    static Place atClock(int hour, boolean halfPast) {
        return new Place(Side.NOT_STATED, hour, halfPast, null, null, null, false);
    }

    static Place in(Zone zone) {
        return new Place(Side.NOT_STATED, null, false, zone, null, null, false);
    }

    static Place fromNipple(double cm) {
        return new Place(Side.NOT_STATED, null, false, null, cm, null, false);
    }

    static Place along(Plane plane) {
        return new Place(Side.NOT_STATED, null, false, null, null, plane, false);
    }

    public String sideInWords() {
        return sidesDisagree ? "conflicting sides stated" : side.words();
    }

    /** What either states and the other does not contradict. */
    public Place joinedWith(Place other) {
        return joined(List.of(this, other));
    }

    /** Of statements about one picture. */
    public static Place joined(List<Place> statements) {
        return combined(statements, 1);
    }

    /** Of pictures side by side: only what all of them state. */
    static Place shared(List<Place> views) {
        return combined(views, views.size());
    }

    private static Place combined(List<Place> places, int quorum) {
        boolean disagree = places.stream()
                .anyMatch(one ->
                        one.sidesDisagree || places.stream().anyMatch(other -> one.side.contradicts(other.side)));
        Side side = agreed(places, quorum, place -> place.side == Side.NOT_STATED ? null : place.side);
        Place hour = agreed(places, quorum, place -> place.clock == null ? null : atClock(place.clock, place.halfPast));
        return new Place(
                side == null || disagree ? Side.NOT_STATED : side,
                hour == null ? null : hour.clock,
                hour != null && hour.halfPast,
                agreed(places, quorum, Place::zone),
                agreed(places, quorum, Place::cmFromNipple),
                agreed(places, quorum, Place::plane),
                disagree);
    }

    private static <T> @Nullable T agreed(List<Place> places, int quorum, Function<Place, @Nullable T> part) {
        List<T> stated = places.stream().map(part).filter(Objects::nonNull).toList();
        return stated.size() >= quorum && stated.stream().distinct().count() == 1 ? stated.getFirst() : null;
    }
}
