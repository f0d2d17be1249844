package org.sonotriage.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.scan.place.Side;

class EligibilityTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "US BREAST BILATERAL",
                "US_BreastLeft2",
                "USBREAST",
                "Breast and axilla",
                "Mammasonographie bds.",
                "Sono Mammae",
                "Brust rechts",
                "Échographie mammaire",
                "Echo sein gauche",
                "Ecografía de mama",
                "Ecografia mammaria",
                "USG piersi",
                "Meme USG",
                "УЗИ молочных желёз",
                "乳腺超音波",
                "유방 초음파",
                "US breast post-biopsy check",
                "US BREAST HAND-HELD",
                "Breast US, pregnant",
                "Gyn Mammasonographie",
                "Mamma li. ob. außen",
                "US breast, localized pain",
                "SONOMAMMOGRAPHY",
                "USBREASTBIL",
                "US LTBREAST",
                "USG Payudara",
                "Siêu âm tuyến vú hai bên",
                "SIÊU ÂM VÚ",
                "双乳彩超",
                "左側乳超音波",
                "Ultrassonografia das mamas",
                "Ecografie sân stâng",
                "Emlőultrahang",
                "УЗД грудних залоз",
                "Ехография на млечни жлези",
                "سونوگرافی پستان",
                "سونار الثديين",
                "स्तन अल्ट्रासाउंड",
                "স্তনের আল্ট্রাসাউন্ড",
                "US BREAST LT W BIOPSY IF NEEDED",
                "US BREAST W ASPIRATION OR BX IF INDICATED",
                "US breast +/- core biopsy",
                "US breast, possible US guided biopsy",
                "US BREAST BX PRN",
                "US BREAST W/O BIOPSY",
                "US breast pre-biopsy",
                "US breast, biopsy-proven cancer",
                "Mammasonographie ggf. mit Stanzbiopsie",
                "Écho mammaire ± microbiopsie",
                "Ecografía de mama con biopsia si precisa",
                "乳腺彩超(必要时穿刺活检)"
            })
    void aDescriptionInASitesLanguageIsEvidence(String description) {
        assertThat(Eligibility.of(described(description), false, BreastWords.NONE))
                .isEqualTo(new Eligibility(Eligibility.Kind.BREAST, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "US",
                "Small parts",
                "Internal mammary artery mapping",
                "A. mammaria interna",
                "Sono Brustkorb",
                "Breastbone",
                "Seno mascellare",
                "Écho le même jour",
                "Déjà vu",
                "Eco San Juan",
                "左乳突超声",
                "右乳内动脉",
                "Υπέρηχος μαστοειδούς",
                "УЗИ грудной клетки",
                "US THYROID"
            })
    void theseAreNot(String description) {
        Eligibility eligibility = Eligibility.of(described(description), false, BreastWords.NONE);
        assertThat(eligibility.kind()).isEqualTo(Eligibility.Kind.ULTRASOUND);
        assertThat(eligibility.obstacle()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource({
        "US THYROID,another organ",
        "US breast and thyroid,not which one",
        "US guided breast biopsy,biopsy",
        "Breast wire localization,localisation",
        "Mamma-Stanzbiopsie,biopsy",
        "US BREAST BIOPSY W CLIP IF NEEDED,biopsy",
        "US BREAST BIOPSY W/O CLIP,biopsy",
        "Prior biopsy. US guided breast biopsy,biopsy",
        "乳腺穿刺活检,biopsy",
        "Siêu âm tuyến vú và tuyến giáp,not which one",
        "USG payudara dan tiroid,not which one",
        "双乳及甲狀腺,not which one",
        "Ultrassom de mamas e tireoide,not which one",
        "سونوگرافی پستان و تیروئید,not which one",
        "胎儿彩超,another organ",
        "US AXILLA LEFT,axilla only"
    })
    void theHeaderOverrulesTheAdministratorsWord(String description, String reason) {
        assertThat(Eligibility.of(described(description), true, BreastWords.NONE)
                        .obstacle())
                .contains(reason);
    }

    @Test
    void theStatementNearestToTheImageDecides() {
        assertThat(Eligibility.of(
                                described("US breast and thyroid").put(Tag.BODY_PART_EXAMINED, "BREAST"),
                                false,
                                BreastWords.NONE)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(
                                described("US breast").put(Tag.SERIES_DESCRIPTION, "Thyroid"), false, BreastWords.NONE)
                        .obstacle())
                .contains("another organ");
    }

    @Test
    void aBreastPresetDoesNotMakeAnAxillaABreastButTheAxillaryTailIsOne() {
        assertThat(Eligibility.of(described("US AXILLA").put(Tag.PROTOCOL_NAME, "Breast"), false, BreastWords.NONE)
                        .obstacle())
                .contains("axilla only");
        assertThat(Eligibility.of(
                                described("US breast").put(Tag.SERIES_DESCRIPTION, "Axillary tail"),
                                false,
                                BreastWords.NONE)
                        .obstacle())
                .isNull();
    }

    @Test
    void neitherAPresetNorAnAxillaOverrulesAStatedBreast() {
        assertThat(List.of(
                        described("US BREAST LEFT").put(Tag.PROTOCOL_NAME, "Thyroid"),
                        described("US BREAST LEFT").put(Tag.SERIES_DESCRIPTION, "LT AXILLA"),
                        described("US AXILLA").put(Tag.BODY_PART_EXAMINED, "BREAST")))
                .allMatch(header ->
                        Eligibility.of(header, false, BreastWords.NONE).obstacle() == null);
        assertThat(List.of(
                        described("").put(Tag.PROTOCOL_NAME, "Thyroid"),
                        described("US THYROID").put(Tag.PROTOCOL_NAME, "Breast"),
                        described("US OB").put(Tag.PROTOCOL_NAME, "Breast")))
                .allSatisfy(header -> assertThat(
                                Eligibility.of(header, true, BreastWords.NONE).obstacle())
                        .contains("another organ"));
    }

    @ParameterizedTest
    @CsvSource({
        "Bronnau,UWCHSAIN_BRONNAU2,true",
        "bron chwith,Uwchsain BRÔN-chwith,true",
        "bron,Bronchus,false",
        "US123,us 123 left,true",
        "US123,US124,false",
        "b.*,bronnau,false",
        "おっぱい,左おっぱいエコー,true",
        "BUS,超音波BUS検査,true",
        "bronnau,Bronnau + thyroid,false"
    })
    void aSiteAddsItsOwnWords(String word, String description, boolean scored) {
        assertThat(Eligibility.of(described(description), false, BreastWords.NONE)
                        .obstacle())
                .isNotNull();
        assertThat(Eligibility.of(described(description), false, new BreastWords(List.of(word)))
                                .obstacle()
                        == null)
                .isEqualTo(scored);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", ".*"})
    void anEmptyWordIsRefused(String word) {
        assertThatThrownBy(() -> new BreastWords(List.of("bronnau", word))).hasMessageContaining("is empty");
    }

    @ParameterizedTest
    @CsvSource({
        "'',US,BREAST",
        "1.2.392.200036.9116.7.8.1.1.1,US,BREAST",
        "'',MG,NOT_ULTRASOUND",
        "1.2.840.10008.5.1.4.1.1.66.4,US,NOT_ULTRASOUND"
    })
    void withAPrivateClassOrNoneTheModalityOfAPictureDecides(String sopClass, String modality, Eligibility.Kind kind) {
        DataSet header = described("breast").put(Tag.SOP_CLASS_UID, sopClass).put(Tag.MODALITY, modality);
        assertThat(Eligibility.of(header, false, BreastWords.NONE).kind()).isEqualTo(Eligibility.Kind.NOT_ULTRASOUND);
        assertThat(Eligibility.of(header.put(Tag.PIXEL_DATA, 0), false, BreastWords.NONE)
                        .kind())
                .isEqualTo(kind);
    }

    @Test
    void aRenderingIsNotScoredEvenWithARegion() {
        var region = new DataSet()
                .put(Tag.REGION_SPATIAL_FORMAT, 1)
                .put(Tag.REGION_DATA_TYPE, 1)
                .put(Tag.REGION_LOCATION_MAX_X1, 99)
                .put(Tag.REGION_LOCATION_MAX_Y1, 99);
        DataSet header = described("breast")
                .put(Tag.IMAGE_TYPE, "DERIVED\\PRIMARY\\BREAST\\0040")
                .put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, region);
        assertThat(Eligibility.of(header, false, BreastWords.NONE).obstacle()).contains("3D rendering");
    }

    @Test
    void codesAndRequestsAreEvidenceToo() {
        assertThat(Eligibility.of(
                                described("").put(Tag.IMAGE_TYPE, "ORIGINAL\\PRIMARY\\BREAST"), false, BreastWords.NONE)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(
                                described("").put(Tag.ANATOMIC_REGION_SEQUENCE, new Code("76752008", "SCT", "x")),
                                false,
                                BreastWords.NONE)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(
                                described("")
                                        .put(
                                                Tag.REQUEST_ATTRIBUTES_SEQUENCE,
                                                new DataSet().put(Tag.REQUESTED_PROCEDURE_DESCRIPTION, "breast")),
                                false,
                                BreastWords.NONE)
                        .obstacle())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({"2,M-mode", "3,spectral"})
    void aRegionOverTimeKeepsAnImageFromBeingScored(int format, String reason) {
        var region = new DataSet()
                .put(Tag.REGION_SPATIAL_FORMAT, format)
                .put(Tag.REGION_LOCATION_MAX_X1, 99)
                .put(Tag.REGION_LOCATION_MAX_Y1, 99);
        assertThat(Eligibility.of(
                                described("breast").put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, region),
                                false,
                                BreastWords.NONE)
                        .obstacle())
                .contains(reason);
    }

    @Test
    void aSecondaryCaptureCountsOnlyWithModalityUs() {
        DataSet capture = described("breast").put(Tag.SOP_CLASS_UID, SopClass.SECONDARY_CAPTURE.uid());
        assertThat(Eligibility.of(capture.put(Tag.MODALITY, "US"), false, BreastWords.NONE)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(capture.put(Tag.MODALITY, "MG"), true, BreastWords.NONE)
                        .kind())
                .isEqualTo(Eligibility.Kind.NOT_ULTRASOUND);
    }

    @Test
    void aSideComesOnlyFromATag() {
        assertThat(Side.of(described("US BREAST LEFT"))).isEqualTo(Side.NOT_STATED);
        assertThat(Side.of(described("").put(Tag.LATERALITY, "L").put(Tag.IMAGE_LATERALITY, "R")))
                .isEqualTo(Side.RIGHT);
    }

    private static DataSet described(String description) {
        return new DataSet()
                .put(Tag.SPECIFIC_CHARACTER_SET, "ISO_IR 192")
                .put(Tag.SOP_CLASS_UID, SopClass.US_IMAGE.uid())
                .put(Tag.STUDY_DESCRIPTION, Vr.LO, description.getBytes(UTF_8));
    }
}
