package org.sonotriage.scan.place;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.scan.place.Token.Kind;

/** Splits a text into tokens in the way that costs least, so that RTBREAST2:005CMFN is four and WRIGHT is one. */
final class Lexer {
    private static final int TOKEN = 10;
    private static final int JOINED_LETTERS = 2;
    private static final int JOINED_DIGITS = 8;
    private static final int UNKNOWN_WORD = 15;
    private static final int UNKNOWN_ENDING = 8;
    private static final int UNKNOWN_LETTER = 4;

    /** No annotation or description is longer. */
    private static final int LONGEST = 160;

    /** The cheapest way to a position. */
    private record Path(int cost, Token last, @Nullable Path before) {}

    private Lexer() {}

    static List<Token> split(String read) {
        var text = new Letters(read);
        if (text.length() > LONGEST) {
            return List.of(Token.of(Kind.UNKNOWN, text.length()));
        }
        var best = new @Nullable Path[text.length() + 1];
        best[0] = new Path(0, Token.NONE, null);
        for (int start = 0; start < text.length(); start++) {
            Path before = best[start];
            if (before == null) {
                continue;
            }
            for (Match match : matches(text, start, before.last)) {
                int end = start + match.token().length();
                int cost = before.cost + TOKEN + match.doubt() + joint(text, start);
                Path rival = best[end];
                if (rival == null || cost < rival.cost) {
                    best[end] = new Path(cost, match.token(), before);
                }
            }
        }
        List<Token> tokens = new ArrayList<>();
        for (Path path = best[text.length()]; path != null && path.before != null; path = path.before) {
            tokens.addFirst(path.last);
        }
        return List.copyOf(tokens);
    }

    private static List<Match> matches(Letters text, int start, Token previous) {
        List<Match> matches = new ArrayList<>(Lexicon.at(text, start).toList());
        matches.addAll(Numeral.at(text, start));
        if (text.isLetter(start) && (!isWithinWord(text, start) || mayRunOn(previous))) {
            int end = start + 1;
            while (isWithinWord(text, end)) {
                end++;
            }
            int doubt = (isWithinWord(text, start) ? UNKNOWN_ENDING : UNKNOWN_WORD) + UNKNOWN_LETTER * (end - start);
            matches.add(new Match(Token.of(Kind.UNKNOWN, end - start), doubt));
        }
        return matches;
    }

    /** Whether it is unlikely to be the start of a longer word, as RIGHT and RE are. */
    private static boolean mayRunOn(Token token) {
        return (token.is(Kind.SIDE) && token.length() == 2)
                || (token.is(Kind.ZONE) && token.languages().isEmpty())
                || (token.is(Kind.BREAST, Kind.CLOCK, Kind.DISTANCE) && token.length() > 4);
    }

    private static boolean isWithinWord(Letters text, int index) {
        return text.isLetter(index) && text.isLetter(index - 1) && !text.hasGapBefore(index);
    }

    private static int joint(Letters text, int index) {
        if (text.hasGapBefore(index) || text.isLetter(index) != text.isLetter(index - 1)) {
            return 0;
        }
        if (text.isLetter(index)) {
            return JOINED_LETTERS;
        }
        // A number is cut only between digits: 10:30:15 is no clock position with something after it.
        boolean digits = Character.isDigit(text.at(index)) && Character.isDigit(text.at(index - 1));
        return digits ? JOINED_DIGITS : 10 * TOKEN;
    }
}
