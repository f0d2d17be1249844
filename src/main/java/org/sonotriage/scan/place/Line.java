package org.sonotriage.scan.place;

import java.util.List;
import org.sonotriage.imaging.Box;

/** One line of burned-in text. It keeps what the words mean and not the words, which may name the patient. */
public final class Line {
    private final List<Token> tokens;
    private final Box box;

    public Line(String text, Box box) {
        this.tokens = Lexer.split(text);
        this.box = box;
    }

    List<Token> tokens() {
        return tokens;
    }

    Box box() {
        return box;
    }
}
