package org.sonotriage.scan.calipers;

/** How the arms are drawn. */
enum Glyph {
    PLUS,
    SALTIRE,
    ASTERISK;

    /** An asterisk holds the other two, and may show as just one of them. */
    boolean canPassFor(Glyph other) {
        return this == other || this == ASTERISK || other == ASTERISK;
    }
}
