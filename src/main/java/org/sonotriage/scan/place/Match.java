package org.sonotriage.scan.place;

/**
 * One way to understand the next characters.
 *
 * @param doubt how much had to be assumed misread, in the units of {@link Lexer}
 */
record Match(Token token, int doubt) {}
