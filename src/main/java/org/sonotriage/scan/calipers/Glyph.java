package org.sonotriage.scan.calipers;

/** The two ways in which four arms are drawn. An asterisk is both. */
enum Glyph {
    PLUS,
    SALTIRE
}
