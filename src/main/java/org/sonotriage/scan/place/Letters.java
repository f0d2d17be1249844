package org.sonotriage.scan.place;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.Locale;
import java.util.regex.Pattern;

/** A text in capitals, without accents or spaces, since a reader drops some. It remembers where spaces were. */
final class Letters {
    /** A small l, which may be an L, an I or a 1. */
    static final char BAR = '|';

    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
    private static final Pattern SMALL_LT = Pattern.compile("(?<![A-Za-z0-9])[I1|]t(?![a-z]{2})");
    private static final Pattern BAR_AMONG_CAPITALS = Pattern.compile("(?<=[A-Z])l(?![a-z])|(?<![a-z])l(?=[A-Z])");
    private static final Pattern SPACED_SIGN = Pattern.compile("(?<=\\d) ?([:-]) ?(?=\\d)");

    /** Punctuation counts only within a number, or as in N+5 and #3. */
    private static final Pattern GAPS = Pattern.compile(
            "[^\\p{L}\\d|:.,+/#-]|#(?! ?\\d)|(?<![\\dO|])[:.,/-]|[:.,/-](?!\\d|O[O0])|(?<!N ?)\\+|(?<!\\d)[.,/-]");

    private final String text;
    private final BitSet gaps = new BitSet();

    Letters(String read) {
        String plain = ACCENTS.matcher(Normalizer.normalize(read, Normalizer.Form.NFKD))
                .replaceAll("");
        plain = SMALL_LT.matcher(plain).replaceAll("Lt");
        plain = BAR_AMONG_CAPITALS.matcher(plain).replaceAll("I");
        plain = SPACED_SIGN.matcher(plain).replaceAll("$1");
        plain = plain.replace('l', BAR).toUpperCase(Locale.ROOT);
        var squeezed = new StringBuilder();
        for (String word : GAPS.split(plain, -1)) {
            gaps.set(squeezed.length());
            squeezed.append(word);
        }
        gaps.set(squeezed.length());
        text = squeezed.toString();
    }

    int length() {
        return text.length();
    }

    char at(int index) {
        return text.charAt(index);
    }

    boolean hasGapBefore(int index) {
        return gaps.get(index);
    }

    boolean isLetter(int index) {
        return index >= 0 && index < length() && (Character.isLetter(at(index)) || at(index) == BAR);
    }

    /** Up to this many characters, with a space for each gap. */
    String spaced(int from, int most) {
        var part = new StringBuilder();
        for (int i = from; i < Math.min(length(), from + most); i++) {
            part.append(i > from && hasGapBefore(i) ? " " : "").append(at(i));
        }
        return part.toString();
    }
}
