package org.sonotriage.scan.place;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.imaging.Box;

class AnnotationTest {
    private static final Box FRAME = new Box(0, 0, 1000, 800);
    private static final Layout SINGLE = new Layout(FRAME, List.of(new Box(150, 150, 850, 650)));
    private static final Layout DUAL =
            new Layout(FRAME, List.of(new Box(150, 150, 500, 650), new Box(500, 150, 850, 650)));

    private static final int BANNER = 60;
    private static final int ABOVE = 110;
    private static final int PICTURE = 500;
    private static final int BELOW = 700;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            RT BREAST 2:00 5 CMFN RAD;              RIGHT; 2;  ; 5; RADIAL
            RTBREAST2:005CMFNRAD;                   RIGHT; 2;  ; 5; RADIAL
            LTBREAST1O:OO12CMFNARAD;                LEFT;  10; ; 12; ANTIRADIAL
            LEFT 10 O'CLOCK 3 CM FN RAD;            LEFT;  10; ; 3; RADIAL
            Left breast 11:00, 2.5 cm from nipple;  LEFT;  11; ; 2.5;
            RT BREAST|7:00|4 CMFN|ANTI-RAD;         RIGHT; 7;  ; 4; ANTIRADIAL
            R 2 OC N+5 TRANS;                       RIGHT; 2;  ; 5; TRANSVERSE
            RT 2 5CMFN;                             RIGHT; 2;  ; 5;
            RT25CMFN;                               RIGHT; 2;  ; 5;
            RT BREAST 2:00 L;                       RIGHT; 2;  ; ;
            RT BREAST 2:00 1.2 CM;                  RIGHT; 2;  ; ;
            RT BREAST 2:00 12 X 9 MM;               RIGHT; 2;  ; ;
            RT BREAST MASS 2;                       RIGHT; ;   ; ;
            RT BREAST #3 TRANS;                     RIGHT; ;   ; ; TRANSVERSE
            LT BREAST 2:00 1.5 CM X 1.1 CM;         LEFT;  2;  ; ;
            LT BREAST T1:00;                        LEFT;  ;   ; ;
            LT BREAST 10:30:15;                     LEFT;  ;   ; ;
            LT BREAST 3:00 HX OF LUMPECTOMY;        LEFT;  3;  ; ;
            LT BREAST DX;                           LEFT;  ;   ; ;
            rt3;                                    RIGHT; 3;  ; ;
            It11;                                   LEFT;  11; ; ;
            LT;                                     LEFT;  ;   ; ;
            LLOQ;                                   LEFT;  ;   LOWER_OUTER; ;
            RT U0Q SAG;                             RIGHT; ;   UPPER_OUTER; ; SAGITTAL
            RT UlQ;                                 RIGHT; ;   UPPER_INNER; ;
            LT SUBAREOLAR LONG;                     LEFT;  ;   SUBAREOLAR; ; SAGITTAL
            LT AXILLARY TAIL;                       LEFT;  ;   AXILLARY_TAIL; ;
            UOQ;                                    NOT_STATED; ; UPPER_OUTER; ;
            MAMMA LINKS 3 UHR 4 CM QUER;            LEFT;  3;  ; 4; TRANSVERSE
            re. Mamma 10 Uhr MA 3 cm längs;         RIGHT; 10; ; 3; SAGITTAL
            RECHTS OBEN AUSSEN;                     RIGHT; ;   UPPER_OUTER; ;
            MAMMA LINKS UIQ;                        LEFT;  ;   ; ;
            SEIN DROIT QSE 10H 3 CM DU MAMELON;     RIGHT; 10; UPPER_OUTER; 3;
            SEIN G rayon 2h;                        LEFT;  2;  ; ;
            MAMA IZQ CSE;                           LEFT;  ;   UPPER_OUTER; ;
            MD 9H 2 cm del pezón;                   RIGHT; 9;  ; 2;
            MAMA ESQUERDA QIL 4 HORAS;              LEFT;  4;  LOWER_OUTER; ;
            MAMA DIR QII;                           RIGHT; ;   LOWER_INNER; ;
            MAMMELLA DX ORE 12 TRASV;               RIGHT; 12; ; ; TRANSVERSE
            MAMMELLA DX ORE119CM;                   RIGHT; 11; ; 9;
            MAMMELLA DX ORE112CM;                   RIGHT; ;   ; ;
            QSI SX;                                 LEFT;  ;   UPPER_INNER; ;
            """)
    void readsWhatSonographersType(
            String text,
            Side side,
            @Nullable Integer clock,
            @Nullable Zone zone,
            @Nullable Double cm,
            @Nullable Plane plane) {
        assertThat(read(text, PICTURE))
                .isEqualTo(new Annotation(new Place(side, clock, false, zone, cm, plane, false), false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"LT 3-4", "LT 3:30", "GAUCHE 3H30", "LINKS 3-4 UHR"})
    void anHourAndTheNextIsHalfPast(String text) {
        assertThat(read(text, PICTURE).place()).isEqualTo(new Place(Side.LEFT, 3, true, null, null, null, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "L. SMITH",
                "SMITH, R",
                "WRIGHT",
                "WRIGHT BREAST CENTER",
                "LEFT BANK CLINIC",
                "RIGHT BREAST CARE",
                "LINKS, ANNA",
                "ANNA LINKS 10:30",
                "LI, MEI",
                "LISA",
                "RITA",
                "Klinikum rechts der Isar",
                "Imaging Ltd",
                "10:30",
                "2:00 PM",
                "10:30:15",
                "03/11/2026",
                "L12-5",
                "L12-5 Breast",
                "Breast L12-5",
                "9L Breast",
                "Breast 9L",
                "14L5",
                "L9",
                "L3-12",
                "ML6-15",
                "MI 1.2",
                "Mama MI 1.2",
                "DR 65",
                "D 4.0cm",
                "Res",
                "Re5",
                "RS",
                "L 1.2 cm",
                "L 12 mm",
                "1 L 0.85 cm",
                "L",
                "R",
                "L/R",
                "IT",
                "LEFT OF NIPPLE",
                "MAXILLA",
                "Breast 2"
            })
    void trapsStateNothingAnywhere(String text) {
        for (int top : new int[] {BANNER, ABOVE, PICTURE, BELOW}) {
            assertThat(read(text, top)).as("at %d", top).isEqualTo(Annotation.NONE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"LINKS", "DROIT", "RT", "LINKS 10:30", "R 2:00", "LINKS|Mamma", "Axilla", "GAUCHE|2:00"})
    void inTheBannerASideAloneIsAName(String text) {
        assertThat(read(text, BANNER - 20)).isEqualTo(Annotation.NONE);
    }

    @Test
    void aPlainAnnotationIsReadAboveThePictureToo() {
        assertThat(read("RT BREAST 2:00", BANNER).place().clock()).isEqualTo(2);
        assertThat(read("RT 2:00", ABOVE).place().side()).isEqualTo(Side.RIGHT);
    }

    @Test
    void aTimeOfDayFarFromTheAnnotationIsNoClockPosition() {
        var lines = List.of(line("RT BREAST", 200, PICTURE), line("10:30", 880, 760));

        assertThat(Annotation.of(lines, SINGLE).place()).isEqualTo(Place.on(Side.RIGHT));
    }

    @Test
    void whatTheEdgeOfTheFrameCutsIsNotTakenForAnL() {
        assertThat(Annotation.of(List.of(line("LT", 1, PICTURE)), SINGLE)).isEqualTo(Annotation.NONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RT AXILLA",
                "lt axilla",
                "RTB AX",
                "LT|AXILLA",
                "AXILLA",
                "RT AXILLARY NODE",
                "LT AXILLA LEVEL II TRANS",
                "ACHSEL LINKS",
                "AISSELLE DROITE",
                "CREUX AXILLAIRE GAUCHE",
                "AXILA IZQ",
                "AXILA D",
                "ASCELLA DX"
            })
    void anAxillaIsRecognised(String text) {
        assertThat(read(text, PICTURE).axilla()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RT AX TAIL",
                "RT AXILLA TAIL",
                "RT AXILLA|TAIL",
                "RT AX|TAUL",
                "RT AX TAUL",
                "RT AXILLARY",
                "AX",
                "RT BREAST AX",
                "RT BREAST / AXILLA",
                "RT BREAST MASS|RT AXILLA",
                "RT AXIAL",
                "RT 10:00 AXILLA",
                "RT UOQ|AXILLA",
                "RT AXILLA 12 CMFN",
                "RT MASS NEAR AXILLA",
                "PROLONGEMENT AXILLAIRE DROIT",
                "COLA AXILAR IZQ"
            })
    void whatMayBeBreastIsNoAxilla(String text) {
        assertThat(read(text, PICTURE).axilla()).isFalse();
    }

    @Test
    void aPresetOrAnExaminationsTitleIsNoAxilla() {
        var lines = List.of(line("RT BREAST", 400, PICTURE), line("Axilla", 10, 200));

        assertThat(Annotation.of(lines, SINGLE).axilla()).isFalse();
        assertThat(read("US BREAST AXILLA LEFT", BANNER).axilla()).isFalse();
    }

    @Test
    void aDualViewGivesWhatItsAnnotationsShare() {
        assertThat(dual("RT 2:00 5 CMFN RAD", "RT 2:00 ARAD").place())
                .isEqualTo(new Place(Side.RIGHT, 2, false, null, null, null, false));
        assertThat(dual("RT 2:00", "LT").place())
                .isEqualTo(new Place(Side.NOT_STATED, null, false, null, null, null, true));
        assertThat(dual("RT 2:00 RAD", "ARAD").place())
                .isEqualTo(new Place(Side.RIGHT, 2, false, null, null, null, false));
    }

    @Test
    void aSideUnderOneViewAloneMayBeTheComparison() {
        assertThat(dual("", "LT BREAST FOR COMPARISON").place()).isEqualTo(Place.NOT_STATED);
        assertThat(dual("PALP AREA", "LT").place()).isEqualTo(Place.NOT_STATED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Gn 54", "Gn 40", "Gn 66", "Gn 8"})
    void theGainDoesNotHideAnAxilla(String gain) {
        assertThat(Annotation.of(List.of(line("LT AXILLA", 200, PICTURE), line(gain, 880, 200)), SINGLE)
                        .axilla())
                .isTrue();
    }

    @Test
    void aDualViewIsAnAxillaOnlyIfBothAre() {
        assertThat(dual("RT AXILLA", "LT AXILLA").axilla()).isTrue();
        assertThat(dual("RT AXILLA", "RT BREAST").axilla()).isFalse();
        assertThat(dual("RT AXILLA", "").axilla()).isFalse();
    }

    @Property(tries = 200)
    void spacesAndCaseMayBeLost(
            @ForAll boolean left,
            @ForAll @IntRange(min = 1, max = 12) int clock,
            @ForAll @IntRange(min = 1, max = 15) int cm,
            @ForAll @IntRange(max = 31) int spaces,
            @ForAll boolean small) {
        var text = new StringBuilder(left ? "LEFT" : "RT");
        List<String> words = List.of("BREAST", clock + ":00", "" + cm, "CMFN", "ARAD");
        for (int i = 0; i < words.size(); i++) {
            text.append((spaces >> i & 1) == 1 ? " " : "").append(words.get(i));
        }

        assertThat(read(small ? text.toString().toLowerCase(Locale.ROOT) : text.toString(), PICTURE)
                        .place())
                .isEqualTo(new Place(
                        left ? Side.LEFT : Side.RIGHT, clock, false, null, (double) cm, Plane.ANTIRADIAL, false));
    }

    @Property(tries = 200)
    void noOtherTextTurnsASideRound(@ForAll("scraps") String other, @ForAll @IntRange(max = 780) int top) {
        var lines = List.of(line("RT BREAST 2:00", 300, PICTURE), line(other, 300, top));

        Annotation annotation = Annotation.of(lines, SINGLE);

        assertThat(annotation.place().side()).isNotEqualTo(Side.LEFT);
        assertThat(annotation.place().clock()).isIn(2, null);
        assertThat(annotation.axilla()).isFalse();
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.oneOf(
                        Arbitraries.of(
                                "LT", "L", "AXILLA", "BREAST", "1", "0", ":", ".", "-", "CM", "FN", "N+", "H", " "),
                        Arbitraries.strings().ofMaxLength(3))
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    private static Annotation dual(String first, String second) {
        return Annotation.of(List.of(line(first, 160, PICTURE), line(second, 620, PICTURE)), DUAL);
    }

    /** A bar starts a new line. */
    private static Annotation read(String text, int top) {
        List<Line> lines = new ArrayList<>();
        for (String each : text.split("\\|", -1)) {
            lines.add(line(each, 200, top + 20 * lines.size()));
        }
        return Annotation.of(lines, SINGLE);
    }

    private static Line line(String text, int left, int top) {
        return new Line(text, new Box(left, top, left + 10 * text.length(), top + 14));
    }
}
