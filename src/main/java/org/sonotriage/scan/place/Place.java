package org.sonotriage.scan.place;

import com.fasterxml.jackson.annotation.JsonInclude;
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
}
