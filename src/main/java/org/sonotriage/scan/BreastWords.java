package org.sonotriage.scan;

import java.util.List;
import java.util.regex.Pattern;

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

    /** Whether a text names the breast, in these words or the built-in ones. */
    boolean areIn(String text) {
        return Vocabulary.BREAST.isIn(text) || phrases.stream().anyMatch(phrase -> holds(text, phrase));
    }

    private static boolean holds(String text, String phrase) {
        String folded = Folding.of(text);
        return UNSPACED.matcher(phrase).find()
                ? folded.contains(phrase)
                : (" " + UNSPACED.matcher(folded).replaceAll(" ") + " ").contains(" " + phrase + " ");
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
