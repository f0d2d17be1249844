package org.sonotriage.scan;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** What descriptions say, in the languages that sites use. Patterns meet lower-case words without accents. */
enum Vocabulary {
    BREAST(words(
                    "breasts?|brst|mamm(a|ae|as|o|ary|aires?|ari[aeo]|ell[ae]|ografi\\w*|ograph\\w*|as?(sono|ultra|echo)\\w*)"
                            + "|mam(a|as|aria|ario|arias|ara|are)|seins?|sen[oi]s?|senolog\\w*|brust(druse|drusen|sono\\w*|ultraschall)?|bruste"
                            + "|borst(en)?|bryst(er)?|brost|rinta|rintojen|piersi|piers|sutk\\w+|prs[uyo]\\w*|emlo|meme|dojk[aei]"
                            + "|молочн\\w+|μαστ\\w+|ثدي|الثدي|שד|שדיים")
            + "|乳腺|乳房|유방|เต้านม"),

    /** Phrases that hold a word for the breast and mean something else. */
    FALSE_FRIEND(words(
            "(internal )?mammary (arter|vein|vessel)\\w*|internal mammary|(a|art|arteri\\w*|artere\\w*|vena) mamm?a\\w+( intern\\w*)?"
                    + "|mamm?a(ria|ire) intern\\w*|breast ?(bone|feed\\w*)|brust (korb|wand|bein|aorta)"
                    + "|(seins?|sen[oi]s?) (maxil|mascel|parana|front|carot|coron)\\w*|au sein d\\w*")),

    OTHER_ORGAN(words(
                    "thyr\\w*|tiroid\\w*|schilddr\\w*|schildklier|tarczyc\\w*|neck|hals|cou|cuello|carotid\\w*|parotid\\w*"
                            + "|abdom\\w*|abd|liver|leber|foie|higado|kidneys?|renal|nieren?|gallbladder|pancreas|spleen|bladder|aorta"
                            + "|pelvi\\w*|uter\\w+|ovar\\w+|transvaginal|fetal|foetal|fetus"
                            + "|prostat\\w*|scrot\\w*|testi[sc]\\w*|heart|cardi[ao]\\w*|echocardio\\w*|lung|pleura\\w*"
                            + "|arter(y|ies|ial)|veins?|venous|dvt|shoulder|elbow|wrist|hip|knee|ankle|foot|leg|extremity|msk|groin|eye|brain"
                            + "|щитовидн\\w+")
            + "|甲状腺|갑상선|腹部"),

    /** These suggest another organ, but also stand beside a breast: "hand-held", "Gyn Mamma", "li. ob.". */
    OTHER_SETTING(words("hand(?! held)|head|ob|obstetr\\w*|pregnan\\w*|gyn\\w?|gyna?ecolog\\w*")),

    AXILLA(words("axill?\\w*(?!\\w| tail)|achsel\\w*|aisselles?|ascell\\w*|oksel\\w*") + "|腋窩|腋窝"),

    INTERVENTION(words(
                    "(?<!post )(?<!after )(?<!prior )(biops\\w*|bx)|\\w*(stanz|vakuum)biops\\w*|fna[bc]?|aspiration|pun[ck]tion|puncion|ponction"
                            + "|vacuum|locali[sz]a[tcz]\\w+|lokalisation|loc|wire|\\w*markierung|reperage|harpon|биопс\\w+")
            + "|穿刺|生検|活检"),

    ELASTOGRAPHY(words("elasto\\w*|swe|shear ?wave|strain"));

    private final Pattern pattern;

    Vocabulary(String pattern) {
        this.pattern =
                Pattern.compile(Normalizer.normalize(pattern, Normalizer.Form.NFKC), Pattern.UNICODE_CHARACTER_CLASS);
    }

    boolean isIn(String text) {
        String plain = plain(text);
        return pattern.matcher(
                        this == BREAST ? FALSE_FRIEND.pattern.matcher(plain).replaceAll(" ") : plain)
                .find();
    }

    private static String words(String alternatives) {
        return "\\b(" + alternatives + ")\\b";
    }

    /** "US_BreastLeft2" becomes "us breast left". */
    private static String plain(String text) {
        String unaccented = Normalizer.normalize(text, Normalizer.Form.NFKD).replaceAll("[\\u0300-\\u036F]", "");
        return Normalizer.normalize(unaccented, Normalizer.Form.NFKC)
                .replaceAll("(?<=[a-z])(?=[A-Z])|(?<=\\bUS)(?=[A-Z][a-z]|BREAST)", " ")
                .replaceAll("[^\\p{L}\\p{M}]+", " ")
                .toLowerCase(Locale.ROOT);
    }
}
