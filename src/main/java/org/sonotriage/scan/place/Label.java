package org.sonotriage.scan.place;

import static org.sonotriage.scan.place.Token.Kind.AXILLA;
import static org.sonotriage.scan.place.Token.Kind.AXILLARY;
import static org.sonotriage.scan.place.Token.Kind.BOTH_SIDES;
import static org.sonotriage.scan.place.Token.Kind.BREAST;
import static org.sonotriage.scan.place.Token.Kind.CLOCK;
import static org.sonotriage.scan.place.Token.Kind.DISTANCE;
import static org.sonotriage.scan.place.Token.Kind.HOUR;
import static org.sonotriage.scan.place.Token.Kind.INSTITUTION;
import static org.sonotriage.scan.place.Token.Kind.NUMBER;
import static org.sonotriage.scan.place.Token.Kind.PLANE;
import static org.sonotriage.scan.place.Token.Kind.SIDE;
import static org.sonotriage.scan.place.Token.Kind.TIME;
import static org.sonotriage.scan.place.Token.Kind.UNKNOWN;
import static org.sonotriage.scan.place.Token.Kind.ZONE;

import java.util.ArrayList;
import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.scan.place.Layout.Region;

/** A phrase at its place on the screen. The nearer to the banner it is, the plainer it must be to be believed. */
record Label(Phrase phrase, Box box, Region region) {
    static Label of(Line line, Layout layout) {
        List<Token> tokens = new ArrayList<>(line.tokens());
        if (line.box().left() <= 1 && !tokens.isEmpty() && mayBeCutR(tokens.getFirst())) {
            tokens.set(0, tokens.getFirst().muted(UNKNOWN));
        }
        return new Label(Phrase.of(tokens), line.box(), layout.regionOf(line.box()));
    }

    /** Whether it could be a line of the annotation. */
    boolean isPlausible() {
        if (phrase.has(INSTITUTION, BOTH_SIDES)) {
            return false;
        }
        boolean understood = phrase.isUnderstood();
        return switch (region) {
            case BANNER -> understood && (phrase.isUnmistakable() || !(phrase.hasSide() || phrase.has(TIME)));
            case ABOVE ->
                understood
                        ? phrase.isUnmistakable() || !phrase.hasSide() || (phrase.has(SIDE) && phrase.has(TIME, HOUR))
                        : isAnchored() && phrase.has(DISTANCE);
            case MARGIN -> understood || (isAnchored() && !phrase.sideFollowsUnknownWord());
            case PICTURE ->
                understood
                        || isAnchored()
                        || (phrase.sideTouches(TIME, HOUR) && !phrase.sideFollowsUnknownWord())
                        || phrase.isSideWithShorthand();
        };
    }

    /** Whether it is believed even with no other line of the annotation near it. */
    boolean standsAlone() {
        boolean sided = phrase.has(SIDE) || (phrase.hasSide() && (phrase.isUnmistakable() || phrase.has(TIME, HOUR)));
        return switch (region) {
            case BANNER -> sided;
            case ABOVE -> sided || phrase.has(DISTANCE);
            case MARGIN -> sided || phrase.isUnmistakable() || phrase.has(PLANE);
            case PICTURE -> sided || phrase.isUnmistakable() || phrase.has(PLANE, AXILLA);
        };
    }

    boolean mayNamePlaceInBreast() {
        // The gain, Gn 54, holds what looks like a distance.
        return phrase.has(CLOCK, HOUR, ZONE)
                || (phrase.has(DISTANCE) && (phrase.isUnderstood() || phrase.has(AXILLA)))
                || (phrase.has(TIME) && region != Region.BANNER);
    }

    /** It has a word that was not understood, and no number, as a setting would. */
    boolean mayBeTail() {
        return region != Region.BANNER
                && phrase.tokens().stream().anyMatch(token -> token.is(UNKNOWN) && token.length() >= 3)
                && !phrase.has(NUMBER);
    }

    boolean isNear(Label other) {
        return Layout.areNear(box, other.box);
    }

    /** Words that are not understood do no harm beside these. */
    private boolean isAnchored() {
        return phrase.sideTouches(BREAST, AXILLA, AXILLARY, ZONE, CLOCK)
                || (phrase.has(DISTANCE)
                        && phrase.has(CLOCK, TIME, HOUR)
                        && (!phrase.hasSide() || phrase.sideTouches(TIME, HOUR)));
    }

    /** What the frame's edge leaves of an R can look like an L. */
    private static boolean mayBeCutR(Token token) {
        return token.says().side() == Side.LEFT && token.length() <= 3;
    }
}
