package org.sonotriage.scan.place;

import static org.sonotriage.scan.place.Token.Kind.AX;
import static org.sonotriage.scan.place.Token.Kind.AXILLA;
import static org.sonotriage.scan.place.Token.Kind.AXILLARY;
import static org.sonotriage.scan.place.Token.Kind.BOTH_SIDES;
import static org.sonotriage.scan.place.Token.Kind.BREAST;
import static org.sonotriage.scan.place.Token.Kind.CLOCK;
import static org.sonotriage.scan.place.Token.Kind.DISTANCE;
import static org.sonotriage.scan.place.Token.Kind.HOUR;
import static org.sonotriage.scan.place.Token.Kind.LENGTH;
import static org.sonotriage.scan.place.Token.Kind.NUMBER;
import static org.sonotriage.scan.place.Token.Kind.PLANE;
import static org.sonotriage.scan.place.Token.Kind.REMARK;
import static org.sonotriage.scan.place.Token.Kind.SHORT_SIDE;
import static org.sonotriage.scan.place.Token.Kind.SIDE;
import static org.sonotriage.scan.place.Token.Kind.SIDE_LETTER;
import static org.sonotriage.scan.place.Token.Kind.TIME;
import static org.sonotriage.scan.place.Token.Kind.UNKNOWN;
import static org.sonotriage.scan.place.Token.Kind.ZONE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.sonotriage.scan.place.Token.Kind;

/** The tokens of one line, each understood in the light of its neighbours. */
record Phrase(List<Token> tokens) {
    static Phrase of(String text) {
        return of(Lexer.split(text));
    }

    static Phrase of(List<Token> tokens) {
        var read = new Phrase(tokens);
        Phrase sided = read.mapped(read::side);
        Phrase timed = sided.mapped(sided::hour);
        return timed.mapped(timed::rest);
    }

    Place place() {
        return Place.joined(tokens.stream().map(Token::says).toList());
    }

    boolean has(Kind... kinds) {
        return tokens.stream().anyMatch(token -> token.is(kinds));
    }

    boolean hasSide() {
        return has(SIDE, SHORT_SIDE);
    }

    boolean speaksOfBothSides() {
        var meant =
                new Phrase(tokens.stream().filter(token -> !isForeign(token)).toList());
        return has(BOTH_SIDES) || meant.place().sidesDisagree();
    }

    boolean isUnderstood() {
        return !has(UNKNOWN, NUMBER);
    }

    /** No name, time of day or setting reads like this. */
    boolean isUnmistakable() {
        return has(CLOCK, DISTANCE, ZONE) || (hasSide() && has(BREAST, AXILLA, AXILLARY, AX, PLANE));
    }

    boolean saysAxilla() {
        return isUnderstood() && (has(AXILLA) || (sideTouches(AX) && !has(BREAST)));
    }

    boolean sideTouches(Kind... kinds) {
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> at(i).is(SIDE, SHORT_SIDE)
                        && (at(i - 1).is(kinds) || at(i + 1).is(kinds)));
    }

    /** As a surname follows a first name. */
    boolean sideFollowsUnknownWord() {
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> at(i).is(SIDE, SHORT_SIDE) && at(i - 1).is(UNKNOWN));
    }

    /** RT or LT, and a letter or two of the sonographer's own shorthand. */
    boolean isSideWithShorthand() {
        return tokens.size() == 2 && at(0).is(SIDE) && at(0).length() == 2 && at(1).is(UNKNOWN) && at(1).length() <= 2;
    }

    private Token side(int i) {
        Token token = at(i);
        if (!token.is(SHORT_SIDE, SIDE_LETTER)) {
            return token;
        }
        if (isForeign(token) || (token.is(SIDE_LETTER) && (has(SIDE) || !touchesPlace(i)))) {
            return token.muted(UNKNOWN);
        }
        return token.as(SHORT_SIDE);
    }

    /** Neither BREAST DX nor SONO DER MAMMA has a side. */
    private boolean isForeign(Token token) {
        return token.is(SHORT_SIDE, SIDE_LETTER)
                && tokens.stream().anyMatch(other -> other.is(BREAST) && !token.sharesLanguageWith(other));
    }

    /** Beside a number, a letter is a probe or a setting: 9L Breast, Mama MI 1.2. */
    private boolean touchesPlace(int i) {
        Token letter = at(i);
        Token before = at(i - 1);
        Token after = at(i + 1);
        boolean hourFollows =
                after.is(CLOCK, TIME) || (after.is(HOUR) && at(i + 2).is(DISTANCE));
        if (before.is(HOUR, NUMBER, UNKNOWN, SIDE_LETTER)
                || (after.is(HOUR, NUMBER, LENGTH, SIDE_LETTER) && !hourFollows)) {
            return false;
        }
        boolean leads = letter.languages().isEmpty() || letter.length() > 1;
        return (before.is(BREAST, AXILLA, ZONE) && letter.sharesLanguageWith(before))
                || (leads && (hourFollows || (after.is(BREAST, AXILLA, ZONE) && letter.sharesLanguageWith(after))));
    }

    /** A bare number is an hour straight after the side, or straight before the distance. */
    private Token hour(int i) {
        Integer hour = at(i).says().clock();
        // A stray letter before a 1 or a 2 may be the misread first digit of 11 or 12.
        if (hour != null && hour <= 2 && at(i - 1).is(UNKNOWN) && at(i - 1).length() == 1) {
            return at(i).muted(at(i).is(HOUR) ? NUMBER : at(i).kind());
        }
        // RE 5 alone is too like a misread setting, Res.
        boolean sided = has(SIDE) || (hasSide() && has(BREAST, ZONE, PLANE));
        boolean placed = (sided
                        && at(i - 1).is(SIDE, SHORT_SIDE, BREAST, ZONE)
                        && !at(i + 1).is(HOUR, NUMBER))
                || (at(i + 1).is(DISTANCE) && !at(i - 1).is(REMARK, HOUR, NUMBER, CLOCK, TIME));
        return at(i).is(HOUR) && !placed ? at(i).muted(NUMBER) : at(i);
    }

    private Token rest(int i) {
        Token token = at(i);
        if (token.is(LENGTH)) {
            boolean placed = token.says().cmFromNipple() != null
                    && (at(i - 1).is(CLOCK, TIME, HOUR, ZONE) || (i == 0 && at(1).is(PLANE)));
            return placed ? token : token.muted(REMARK);
        }
        // UIQ is upper inner in English, and "unten innen" in German.
        boolean ambiguous = token.says().zone() == Zone.UPPER_INNER
                && token.length() == 3
                && token.languages().isEmpty()
                && tokens.stream().anyMatch(other -> other.languages().contains("de"));
        return ambiguous ? token.muted(ZONE) : token;
    }

    private Token at(int i) {
        return i >= 0 && i < tokens.size() ? tokens.get(i) : Token.NONE;
    }

    private Phrase mapped(IntFunction<Token> understanding) {
        List<Token> understood = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            understood.add(understanding.apply(i));
        }
        return new Phrase(understood);
    }
}
