package org.sonotriage.scan;

import java.text.Normalizer;
import java.util.regex.Pattern;

/**
 * What descriptions say, in the languages that sites use. Patterns meet text as {@link Folding} leaves it. A language
 * that has a word for the breast needs one for the thyroid, the abdomen and the fetus too.
 */
enum Vocabulary {
    BREAST(
            words(
                            "([lr]t|left|right)?breasts?(bil\\w*|[lr]t?|left|right|us)?|brst|mamm(a|ae|as|o|ary|aires?|ari[aeo]s?|ell[ae]|ogra[fmp]\\w*|as?(sono|ultra|e[ck]h?o|kar|car|diag)\\w*)"
                                    + "|mam(a|as|ari[ao]s?|ar|ara|are|aries|ogra[fm]\\w*)|(sono|ech?o|us)mamm?[oa]\\w*|mastolog\\w*"
                                    + "|seins?|sen[oi]s?|senolog\\w*|brust(druse|drusen|sono\\w*|ultraschall|krebs)?|bruste"
                                    + "|borst(en|klier\\w*|echo\\w*)?|bryst(er|ene)?|brost(en|kort\\w+)?|rinta|rintojen|rinnat|rintarauha\\w+|rinnanaar\\w+"
                                    + "|piersi|piers|sutk\\w+|prs[uyo]\\w*|prsnik\\w*|prsni\\w* zlaz\\w*|mlecn\\w+ zl[ae]z\\w*|doj(k[aeiu]|ek|ci)"
                                    + "|emlo\\w*|mell (uh|ultrahang\\w*)|meme(ler\\w*|si|nin|de)?|san(ului|ilor)|san (stang|drept)|ambii sani"
                                    + "|krut(u|ies|ys)|piena dziedz\\w+|gji(rit|njve)|su[dt] (vəz|bez)\\w*"
                                    + "|payudara|buah dada|suso|matiti|(tuyen|sieu am|hai|nhu) vu|vu (trai|phai|hai ben|ben)|nhu anh"
                                    + "|молочн\\w+|мол жел\\w*|мж|маммо\\w+|грудн\\w+ (желез|залоз)\\w*|млечн\\w+ жлез\\w*|гърда|дојк\\w+|сүт без\\w*"
                                    + "|μαστ(?!οειδ)\\w+|(ال|لل|وال)?(ثد[يى](ين|ان)?|أثداء)|پستان\\w*|[הו]?שד|[הו]?שדיים"
                                    + "|स्तन|स्तनों|ब्रेस्ट|স্তন|স্তনের|மார்பக\\w*|రొమ్ము\\w*|ಸ್ತನ|സ്തന\\w*|સ્તન|სარძევე|ძუძუ\\w*|կրծքագեղձ\\w*|የ?ጡት")
                    + "|乳腺|乳房|[双雙两兩両左右][侧側]?乳|乳癌|乳がん|乳超|マンモ|유방|เต้านม",
            words(
                            "(internal )?mammary (arter|vein|vessel)\\w*|internal mammary|(a|art|arteri\\w*|artere\\w*|vena) mamm?a\\w+( intern\\w*)?"
                                    + "|mamm?a(ria|ire|ra)s? intern\\w*|breast ?(bone|feed\\w*)|(brust|borst|bryst|brost) (korb|wand|bein|aorta|kas|kasse|korg)"
                                    + "|(seins?|sen[oi]s?) (maxil|mascel|parana|front|carot|coron|pilon|venos|sagit|cavern)\\w*|au sein d\\w*"
                                    + "|(le|la|les|du|au|en) meme|meme (jour|temps|cote|seance|examen)|молочн\\w+ (кислот|зуб)\\w*")
                    + "|乳[突糜]|乳[内內][动動]|乳房[内內][动動]"),

    OTHER_ORGAN(words(
                    "thyr\\w*|t[iy]r[eo]+[iy]d\\w*|schilddr\\w*|schildklier|tarczyc\\w*|neck|hals|cou|cuello|carotid\\w*|parotid\\w*"
                            + "|abdom\\w*|abd|liver|leber|foie|higado|kidneys?|renal|nieren?|gallbladder|pancreas|spleen|bladder|aorta"
                            + "|pelvi\\w*|uter\\w+|ovar\\w+|transvaginal|fetal|foetal|fo?etus|feto"
                            + "|prostat\\w*|scrot\\w*|testi[sc]\\w*|heart|cardi[ao]\\w*|echocardio\\w*|lung|pleura\\w*"
                            + "|arter(y|ies|ial)|veins?|venous|dvt|shoulder|elbow|wrist|hip|knee|ankle|foot|leg|extremity|msk|groin|eye|brain"
                            + "|skoldkort\\w+|skjoldbrusk\\w*|kilpirauha\\w+|kilpnaar\\w+|stitn\\w+|scitnic\\w+|pajzsmirigy\\w*|skydliauk\\w+|vairogdziedz\\w+"
                            + "|qalxanab\\w+|qalqonsimon|brzuch\\w*|brzuszn\\w+|bat[iı]n|gondok|leher|perut|janin|tumbo|(tuyen|sieu am|vu) giap|bung|sieu am thai|thai nhi"
                            + "|щит[оі]\\w+|штит\\w+|щж|қалқанша|брюшн\\w+|черевн\\w+|плода|θυρ[εο]+ιδ\\w+|κοιλια\\w*|εμβρυ\\w+"
                            + "|و?(ال)?(درقية|بطن|جنين)|و?(ت[یي]رو[ئیي]+د|شکم|جنین)|[הו]?תריס|[הו]?בטן"
                            + "|थ[ाय]+रॉ[इय]ड|पेट|भ्रूण|থাইরয়েড\\w*|தைராய்டு|థైరాయిడ్|ಥೈರಾಯ್ಡ್|തൈറോയ്ഡ്|થાઇરોઇડ|ფარისებრ\\w*|վահանա\\w+|የ?ታይሮይድ")
            + "|甲[状狀]腺|甲乳|腹部|[颈頸]部|胎[儿兒]|子[宫宮]|肝胆|心[脏臟臓]|갑상[선샘]|복부|태아|ไทรอยด์|ช่องท้อง"),

    /** These suggest another organ, but also stand beside a breast: "hand-held", "Gyn Mamma", "li. ob.". */
    OTHER_SETTING(words("hand(?! held)|head|ob|obstetr\\w*|pregnan\\w*|gyn\\w?|gyna?ecolog\\w*")),

    AXILLA(words("axill?\\w*(?!\\w| tail)|achsel\\w*|aisselles?|ascell\\w*|oksel\\w*") + "|腋窩|腋窝"),

    /** One that is only possible, is ruled out, or lies in the past or the future does not count. */
    INTERVENTION(
            words(Needle.WORD) + "|" + Needle.UNSPACED,
            words(Needle.HEDGE_BEFORE + Needle.FILLER + "{0,3} " + Needle.SEVERAL)
                    + "|" + words(Needle.SEVERAL + Needle.FILLER + "{0,3} " + Needle.HEDGE_AFTER)
                    + "|(必要[时時]|必要に応じて?|필요 ?시).{0,8}(" + Needle.UNSPACED + ")|(" + Needle.UNSPACED
                    + "){1,3}[术術]?[前后後]"),

    ELASTOGRAPHY(words("elasto\\w*|swe|shear ?wave|strain"));

    private static final class Needle {
        static final String WORD =
                "((?!post|pre)\\w*biop[sz]\\w*|biyops\\w*|bx|fna[bc]?|aspiration|pun[ck]tion|puncion|ponction|punctie"
                        + "|vacuum|locali[sz]a[tcz]\\w+|lokalisation|loc|wire|\\w*markierung|reperage|harpon|sinh thiet|б[иі]опс\\w+|пункц\\w+)";
        static final String UNSPACED = "穿刺|生検|活[检檢]|생검";
        static final String SEVERAL = WORD + "(( (or|and|oder|ou|o))? " + WORD + "){0,3}";
        static final String FILLER =
                "( (us|ultrasound|guided|guidance|core|needle|fine|cyst|breast|left|right|lt|rt|bilat\\w*"
                        + "|a|of|with|w|mit|avec|con|com|une?|una|de))";
        static final String HEDGE_BEFORE =
                "(possibl[ey]|poss|posible|possivel|possibile|potential|optional|eventu\\w+|evtl?|ggf|ggfs"
                        + "|gegebenenfalls|bei bedarf|zo nodig|if \\w+|prn|consider|при необходимости"
                        + "|no|not|without|w o|wo|ohne|sans|sin|sem|senza|zonder|без"
                        + "|pre|before|prior( to)?|vor|avant|post|after|previous|s p|h o|hx|history|nach|z n|apres|tras|apos|dopo|после)";
        static final String HEDGE_AFTER =
                "(if|prn|(as|when|where) (need|nec|indic|req|approp)\\w*|possible|optional|eventu\\w+|ggf|(bei|nach) bedarf"
                        + "|falls|wenn|si|se|zo nodig|indien|при необходимости|по показаниям|gerekirse|neu can|(jika|bila) perlu"
                        + "|proven|confirmed|follow ?up|f u|scar|recommended|planning)";

        private Needle() {}
    }

    private static final Pattern PLUS_OR_MINUS = Pattern.compile("±|\\+ ?/? ?-");

    private final Pattern pattern;

    /** Phrases that hold one of the words and mean something else. */
    private final Pattern falseFriends;

    Vocabulary(String pattern) {
        this(pattern, "(?!)");
    }

    Vocabulary(String pattern, String falseFriends) {
        this.pattern = compiled(pattern);
        this.falseFriends = compiled(falseFriends);
    }

    boolean isIn(String text) {
        String plain = Folding.withoutNumbers(PLUS_OR_MINUS.matcher(text).replaceAll(" possible "));
        return pattern.matcher(falseFriends.matcher(plain).replaceAll(" ")).find();
    }

    private static String words(String alternatives) {
        return "\\b(" + alternatives + ")\\b";
    }

    private static Pattern compiled(String pattern) {
        return Pattern.compile(Normalizer.normalize(pattern, Normalizer.Form.NFKC), Pattern.UNICODE_CHARACTER_CLASS);
    }
}
