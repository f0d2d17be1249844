package org.sonotriage.scan.place;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.sonotriage.scan.place.Token.Kind;

/** The words of {@code words.txt}, and how each may have been misread. */
final class Lexicon {
    private static final String FILE = "org/sonotriage/scan/place/words.txt";

    /** Each is a wanted character and one that is read for it. */
    private static final Set<String> LOOK_ALIKES = Set.of("I1", "I|", "L1", "LI", "O0", "OQ", "Q0", "QO", "S5", "O6");

    private static final int LOOK_ALIKE = 2;
    private static final int STRAY_GAP = 6;
    private static final int WRONG_LETTER = 12;

    private record Word(String spelling, Token token) {}

    private static final List<Word> WORDS = load();

    private Lexicon() {}

    static Stream<Match> at(Letters text, int start) {
        return WORDS.stream().flatMap(word -> match(word, text, start).stream());
    }

    private static Optional<Match> match(Word word, Letters text, int start) {
        int length = word.token.length();
        if (start + length > text.length()) {
            return Optional.empty();
        }
        // Short words are too like one another, and like names, to be guessed at.
        boolean mayBeWrong = length >= (word.token.is(Kind.BREAST) ? 6 : 8) && !word.token.is(Kind.AXILLA);
        int doubt = 0;
        for (int i = 0, at = start; at < start + length; i++, at++) {
            if (word.spelling.charAt(i) == '_') {
                i++;
            } else if (at > start && text.hasGapBefore(at)) {
                if (length <= 3) {
                    return Optional.empty();
                }
                doubt += STRAY_GAP;
                mayBeWrong = false;
            }
            char wanted = word.spelling.charAt(i);
            char read = text.at(at);
            if (wanted == read || (wanted == 'L' && read == Letters.BAR && length > 1)) {
                continue;
            }
            // QII and QIL are different quadrants.
            if ((length > 2 && LOOK_ALIKES.contains("" + wanted + read))
                    || (length > 3 && wanted == 'I' && read == 'L')) {
                doubt += LOOK_ALIKE;
            } else if (mayBeWrong) {
                mayBeWrong = false;
                doubt += WRONG_LETTER;
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new Match(word.token, doubt));
    }

    private static List<Word> load() {
        try {
            return IOUtils.resourceToString(FILE, StandardCharsets.UTF_8, Lexicon.class.getClassLoader())
                    .lines()
                    .filter(row -> !row.isBlank() && !row.startsWith("#"))
                    .flatMap(row -> words(row.split(" +", -1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Word> words(String[] row) {
        Kind kind = Kind.valueOf(row[0]);
        Place says = switch (kind) {
            case SIDE, SHORT_SIDE, SIDE_LETTER -> Place.on(Side.valueOf(row[1]));
            case ZONE -> Place.in(Zone.valueOf(row[1]));
            case PLANE -> Place.along(Plane.valueOf(row[1]));
            default -> Place.NOT_STATED;
        };
        Set<String> languages = row[2].equals("*") ? Set.of() : Set.of(row[2].split(",", -1));
        return Arrays.stream(row, 3, row.length)
                .flatMap(Lexicon::choices)
                .map(spelling -> new Word(
                        spelling,
                        new Token(
                                kind, says, languages, spelling.replace("_", "").length())));
    }

    private static Stream<String> choices(String spelling) {
        String[] parts = spelling.split("_", 2);
        Stream<String> heads = Arrays.stream(parts[0].split("/", -1));
        return parts.length == 1
                ? heads
                : heads.flatMap(head -> choices(parts[1]).map(tail -> head + "_" + tail));
    }
}
