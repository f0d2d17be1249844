package org.sonotriage.scan;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Brings a description to lower-case words without accents, with one space between them. */
final class Folding {
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F]");
    private static final Pattern JOINTS = Pattern.compile(
            "(?<=[a-z])(?=[A-Z])|(?<=\\bUS)(?=[A-Z][a-z]|BREAST)|(?<=\\p{N})(?!\\p{N})|(?<!\\p{N})(?=\\p{N})");
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
    private static final Pattern NUMBERS = Pattern.compile("\\p{N}+ ?");

    private Folding() {}

    /** "US_BreastLeft2" becomes "us breast left 2". */
    static String of(String text) {
        String unaccented = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        String apart = JOINTS.matcher(Normalizer.normalize(unaccented, Normalizer.Form.NFKC))
                .replaceAll(" ");
        return SEPARATORS
                .matcher(apart)
                .replaceAll(" ")
                .toLowerCase(Locale.ROOT)
                .strip();
    }

    static String withoutNumbers(String text) {
        return NUMBERS.matcher(of(text)).replaceAll("");
    }
}
