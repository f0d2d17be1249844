package org.sonotriage.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;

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
                "US breast, localized pain"
            })
    void aDescriptionInASitesLanguageIsEvidence(String description) {
        assertThat(Eligibility.of(described(description), false))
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
                "US THYROID"
            })
    void theseAreNot(String description) {
        Eligibility eligibility = Eligibility.of(described(description), false);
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
        "US AXILLA LEFT,axilla only"
    })
    void theHeaderOverrulesTheAdministratorsWord(String description, String reason) {
        assertThat(Eligibility.of(described(description), true).obstacle()).contains(reason);
    }

    @Test
    void theStatementNearestToTheImageDecides() {
        assertThat(Eligibility.of(described("US breast and thyroid").put(Tag.BODY_PART_EXAMINED, "BREAST"), false)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(described("US breast").put(Tag.SERIES_DESCRIPTION, "Thyroid"), false)
                        .obstacle())
                .contains("another organ");
    }

    @Test
    void aBreastPresetDoesNotMakeAnAxillaABreastButTheAxillaryTailIsOne() {
        assertThat(Eligibility.of(described("US AXILLA").put(Tag.PROTOCOL_NAME, "Breast"), false)
                        .obstacle())
                .contains("axilla only");
        assertThat(Eligibility.of(described("US breast").put(Tag.SERIES_DESCRIPTION, "Axillary tail"), false)
                        .obstacle())
                .isNull();
    }

    @Test
    void codesAndRequestsAreEvidenceToo() {
        assertThat(Eligibility.of(described("").put(Tag.IMAGE_TYPE, "ORIGINAL\\PRIMARY\\BREAST"), false)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(
                                described("").put(Tag.ANATOMIC_REGION_SEQUENCE, new Code("76752008", "SCT", "x")),
                                false)
                        .obstacle())
                .isNull();
        assertThat(Eligibility.of(
                                described("")
                                        .put(
                                                Tag.REQUEST_ATTRIBUTES_SEQUENCE,
                                                new DataSet().put(Tag.REQUESTED_PROCEDURE_DESCRIPTION, "breast")),
                                false)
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
        assertThat(Eligibility.of(described("breast").put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, region), false)
                        .obstacle())
                .contains(reason);
    }

    @Test
    void aSecondaryCaptureCountsOnlyWithModalityUs() {
        DataSet capture = described("breast").put(Tag.SOP_CLASS_UID, SopClass.SECONDARY_CAPTURE.uid());
        assertThat(Eligibility.of(capture.put(Tag.MODALITY, "US"), false).obstacle())
                .isNull();
        assertThat(Eligibility.of(capture.put(Tag.MODALITY, "MG"), true).kind())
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
