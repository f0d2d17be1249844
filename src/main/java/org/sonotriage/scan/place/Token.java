package org.sonotriage.scan.place;

import java.util.Arrays;
import java.util.Collections;
import java.util.Set;

/**
 * The meaning of a word or a number. It does not hold the text.
 *
 * @param languages those that have this word; none where all do
 * @param length its characters
 */
record Token(Kind kind, Place says, Set<String> languages, int length) {
    enum Kind {
        /** A side that needs no other word: LEFT, RT. */
        SIDE,
        /** A side that is also a syllable, and needs company: RE, DX. */
        SHORT_SIDE,
        /** A side that is also an initial or a setting, and must touch a place: L, MI. */
        SIDE_LETTER,
        BOTH_SIDES,
        BREAST,
        AXILLA,
        /** The axilla, or axial. */
        AX,
        /** Of the axilla, or of the tail. */
        AXILLARY,
        ZONE,
        PLANE,
        /** An hour that can only be a position: 2 OC. */
        CLOCK,
        /** An hour that may be the time of day: 2:00. */
        TIME,
        /** An hour that may be any number: 2. */
        HOUR,
        DISTANCE,
        /** A length that does not say from where. */
        LENGTH,
        /** A usual word that states no place: MASS. */
        REMARK,
        INSTITUTION,
        NUMBER,
        UNKNOWN
    }

    static final Token NONE = of(Kind.REMARK, 0);

    static Token of(Kind kind, int length) {
        return new Token(kind, Place.NOT_STATED, Set.of(), length);
    }

    boolean is(Kind... kinds) {
        return Arrays.asList(kinds).contains(kind);
    }

    Token as(Kind other) {
        return new Token(other, says, languages, length);
    }

    /** In this company it states nothing. */
    Token muted(Kind other) {
        return of(other, length);
    }

    boolean sharesLanguageWith(Token other) {
        return languages.isEmpty() || other.languages.isEmpty() || !Collections.disjoint(languages, other.languages);
    }
}
