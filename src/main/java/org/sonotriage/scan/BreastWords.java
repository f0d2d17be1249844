package org.sonotriage.scan;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A site's own words for the breast, which count beside the built-in ones. Case, accents and punctuation do not matter.
 *
 * @param phrases plain words or phrases, never patterns
 */
public record BreastWords(List<String> phrases) {
    public static final BreastWords NONE = new BreastWords(List.of());

    /** Scripts that put no space between words, or join particles to them. */
    private static final Pattern UNSPACED = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{InKatakana}\\p{IsHangul}"
            + "\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}\\p{IsTibetan}]");

    public BreastWords {
        phrases = phrases.stream().map(BreastWords::folded).toList();
    }

    /** Reads phrases with commas between them. */
    public static BreastWords parse(String text) {
        return new BreastWords(Stream.of(text.split("[,，、]"))
                .filter(phrase -> !phrase.isBlank())
                .toList());
    }

    /** Whether a text names the breast, in these words or the built-in ones. */
    boolean areIn(String text) {
        return Vocabulary.BREAST.isIn(text) || phrases.stream().anyMatch(phrase -> holds(text, phrase));
    }

    /** Folding splits words at their capitals, so a space may stand anywhere inside the phrase. */
    private static boolean holds(String text, String phrase) {
        String letters = phrase.replace(" ", "")
                .codePoints()
                .mapToObj(Character::toString)
                .collect(Collectors.joining(" ?"));
        String folded = Folding.of(text);
        return UNSPACED.matcher(phrase).find()
                ? Pattern.compile(letters).matcher(folded).find()
                : UNSPACED.matcher(folded).replaceAll(" ").matches("(.* )?" + letters + "( .*)?");
    }

    private static String folded(String phrase) {
        String folded = Folding.of(phrase);
        if (folded.isEmpty()) {
            throw new IllegalArgumentException(
                    "a word for the breast is empty: \"" + phrase + "\" has no letter or digit");
        }
        return folded;
    }
}
