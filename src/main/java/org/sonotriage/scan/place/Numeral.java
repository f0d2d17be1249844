package org.sonotriage.scan.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sonotriage.scan.place.Token.Kind;

/** The ways to write an hour or a distance, and the numbers that look like one. */
enum Numeral {
    WORDED_HOUR(Kind.CLOCK, Part.HOUR + "([:.]?" + Part.MINUTES + ")? ?" + Part.O_CLOCK),
    WORDED_HOURS(Kind.CLOCK, Part.HOURS + " ?" + Part.O_CLOCK),
    NAMED_HOUR(
            Kind.CLOCK,
            "([O0]RE|H[O0]RAS?|H[O0]RARI[O0]|RADI[O0]|RAY[O0]N|H) ?" + Part.HOUR + "([:.]" + Part.MINUTES + ")?"),
    FRENCH_TIME(Kind.TIME, Part.HOUR + " ?H ?" + Part.MINUTES),
    TIME(Kind.TIME, Part.HOUR + ":" + Part.MINUTES),
    BARE_HOUR(Kind.HOUR, Part.HOUR + "(\\.?" + Part.MINUTES + ")?"),
    BARE_HOURS(Kind.HOUR, Part.HOURS),
    TO_THE_NIPPLE(Kind.DISTANCE, Part.AMOUNT + " ?(?<unit>CM|MM)? ?" + Part.FROM_NIPPLE),
    FROM_THE_NIPPLE(Kind.DISTANCE, "(N ?\\+|FN|MA|MAB|DM|DP|DAP) ?" + Part.AMOUNT + " ?(?<unit>CM|MM)"),
    NIPPLE_PLUS(Kind.DISTANCE, "(N ?\\+?|(CM ?)?FN) ?" + Part.AMOUNT),
    LENGTH(Kind.LENGTH, Part.AMOUNT + " ?(?<unit>CM|MM)"),
    SIZE(Kind.REMARK, "\\d+([.,]\\d+)?(( ?[CM]M)? ?X ?\\d+([.,]\\d+)?)+( ?[CM]M)?"),
    NUMBERED(Kind.REMARK, "# ?\\d+"),
    PROBE(Kind.NUMBER, "[A-Z]{0,2}L ?\\d+-\\d+[A-Z]?|\\d+L\\d*"),
    OTHER(Kind.NUMBER, "[\\d:.,/+-]+");

    private static final class Part {
        static final String HOUR = "(?<hour>[1I|][0O1I|2]|0?[1-9]|[I|])";
        static final String HOURS = HOUR + "(:00)?[-/](?<next>1[012]|[1-9])(:00)?";
        static final String MINUTES = "(?<minutes>[0O3][0O])";
        static final String O_CLOCK = "([O0] ?C[L|I1][O0]CK|[O0] ?C[L|]?K?|UHR|HEURES?|H[O0]RAS?|HRS?|HS|H(?! ?[03]0))";
        static final String AMOUNT = "(?<amount>([12I|][\\dO]|[\\dI|]|[3-9]0|[3-9]5)([.,]\\d)?)";
        static final String FROM_NIPPLE =
                "([FE][ /]?N|FTN|(FR[O0]M|FRM|FR|F)( ?THE)? ?N(IP(P[L|]E)?)?|NIPP[L|]E|MA|MAB|DM|DP|VM"
                        + "|(V[O0]N( ?DER)?|V|DU|DE[L|I]?( ?[L|]A)?|D[AO]|DA[L|])? ?"
                        + "(MAMI[L|]{2}E(NABSTAND)?|MAME[L|][O0]N|PEZ[O06]N|MAMI[L|][O0]|PAPI[L|]A|CAPEZZ[O0][L|][O0]))";

        private Part() {}
    }

    /** With its space lost, 112 CM is 1 o'clock at 12 cm as well as 11 o'clock at 2 cm. */
    private static final Pattern UNSURE_CUT = Pattern.compile("1/[012]|11/[0-5]");

    private static final int LONGEST = 28;
    private static final int LETTER_AS_DIGIT = 4;
    private static final int UNEXPLAINED = 12;
    private static final double FARTHEST_CM = 20;

    private final Kind kind;
    private final Pattern pattern;

    Numeral(Kind kind, String pattern) {
        this.kind = kind;
        this.pattern = Pattern.compile(pattern);
    }

    /** Every length that fits. Only {@code hitEnd} tells when no longer one can. */
    @SuppressWarnings("JdkObsolete")
    static List<Match> at(Letters text, int start) {
        String rest = text.spaced(start, LONGEST);
        List<Match> matches = new ArrayList<>();
        for (Numeral numeral : values()) {
            Matcher matcher = numeral.pattern.matcher(rest);
            for (int end = 1; end <= rest.length(); end++) {
                if (matcher.region(0, end).matches()) {
                    if (rest.charAt(end - 1) != ' ') {
                        matches.addAll(numeral.understood(matcher, rest));
                    }
                } else if (!matcher.hitEnd()) {
                    break;
                }
            }
        }
        return matches;
    }

    private List<Match> understood(Matcher found, String rest) {
        int length = found.group().replace(" ", "").length();
        String hour = part(found, "hour");
        String amount = part(found, "amount");
        int letters = (hour + amount).replaceAll("[\\d.,]", "").length();
        Place says = Place.NOT_STATED;
        if (!hour.isEmpty()) {
            int first = (int) value(hour);
            String next = part(found, "next");
            boolean neighbours = next.isEmpty() || value(next) == first % 12 + 1;
            // II UHR is 11 o'clock, but neither II nor "lock" is an hour.
            boolean mereLetters =
                    letters == hour.length() && (kind == Kind.HOUR || (kind == Kind.CLOCK && letters == 1));
            boolean cutShort = found.end("hour") == found.end()
                    && UNSURE_CUT
                            .matcher(hour + "/" + rest.substring(found.end()))
                            .lookingAt();
            if (!neighbours || mereLetters || cutShort) {
                return List.of();
            }
            says = Place.atClock(
                    first, !next.isEmpty() || part(found, "minutes").startsWith("3"));
        } else if (!amount.isEmpty()) {
            double cm = value(amount) / (part(found, "unit").equals("MM") ? 10 : 1);
            if (cm > FARTHEST_CM || (this == NIPPLE_PLUS && letters > 0)) {
                return List.of();
            }
            // Unless the nipple is named, tenths and millimetres are a lesion's size.
            boolean size =
                    this == LENGTH && (cm % 0.5 != 0 || part(found, "unit").equals("MM"));
            says = size ? Place.NOT_STATED : Place.fromNipple(cm);
        }
        int doubt = this == OTHER ? UNEXPLAINED : LETTER_AS_DIGIT * letters;
        return List.of(new Match(new Token(kind, says, Set.of(), length), doubt));
    }

    private static String part(Matcher found, String name) {
        String part = found.namedGroups().containsKey(name) ? found.group(name) : null;
        return part == null ? "" : part;
    }

    private static double value(String digits) {
        return Double.parseDouble(digits.replace('I', '1')
                .replace(Letters.BAR, '1')
                .replace('O', '0')
                .replace(',', '.'));
    }
}
