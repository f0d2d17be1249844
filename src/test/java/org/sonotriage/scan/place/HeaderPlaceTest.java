package org.sonotriage.scan.place;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.scan.Source;

class HeaderPlaceTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            US BREAST LEFT;                         LEFT
            US_BreastRight;                         RIGHT
            US BREAST LTD RT;                       RIGHT
            US BREAST UNILATERAL LIMITED LEFT;      LEFT
            Left breast ultrasound for a lump;      LEFT
            US BREAST L;                            LEFT
            Sonographie der Mamma li.;              LEFT
            Mammasonographie rechts;                RIGHT
            Échographie du sein droit;              RIGHT
            Ecografía de mama izquierda;            LEFT
            Ultrassom mama direita;                 RIGHT
            Ecografia mammella sx;                  LEFT
            US BREAST BILATERAL;                    NOT_STATED
            US BREAST BILAT LEFT LUMP;              NOT_STATED
            US BREAST LEFT AND RIGHT;               NOT_STATED
            US BREAST L/R;                          NOT_STATED
            Mamma re/li;                            NOT_STATED
            US BREAST LTD;                          NOT_STATED
            US BREAST DX;                           NOT_STATED
            US BREAST R/O MASS;                     NOT_STATED
            US BREAST S/P LEFT MASTECTOMY;          NOT_STATED
            US BREAST AND LEFT AXILLA;              NOT_STATED
            Sonographie der Mamma;                  NOT_STATED
            Mamma Re-Evaluation;                    NOT_STATED
            Ecografía de mama sin contraste;        NOT_STATED
            Mama e axila;                           NOT_STATED
            Breast L12-5;                           NOT_STATED
            WRIGHT BREAST;                          NOT_STATED
            """)
    void aDescriptionMayStateTheSide(String description, Side side) {
        assertThat(place(new DataSet().put(Tag.STUDY_DESCRIPTION, description))).isEqualTo(Place.on(side));
    }

    @Test
    void theSeriesComesBeforeTheStudy() {
        var header = new DataSet().put(Tag.STUDY_DESCRIPTION, "US BREAST LEFT");

        assertThat(place(header.put(Tag.SERIES_DESCRIPTION, "Breast 2"))).isEqualTo(Place.on(Side.LEFT));
        assertThat(place(header.put(Tag.SERIES_DESCRIPTION, "RT BREAST 2"))).isEqualTo(Place.on(Side.RIGHT));
        assertThat(place(header.put(Tag.SERIES_DESCRIPTION, "BOTH BREASTS"))).isEqualTo(Place.NOT_STATED);
        assertThat(place(header.put(Tag.SERIES_DESCRIPTION, "RT BREAST 2:00 RAD")))
                .isEqualTo(new Place(Side.RIGHT, 2, false, null, null, Plane.RADIAL, false));
    }

    @Test
    void codedAnatomyIsReadWithItsModifiers() {
        DataSet breast =
                code("76752008", "Breast").put(Tag.ANATOMIC_REGION_MODIFIER_SEQUENCE, code("7771000", "Vasen"));
        DataSet quadrant = code("76365002", "Upper outer quadrant of breast");

        assertThat(place(new DataSet()
                        .put(Tag.ANATOMIC_REGION_SEQUENCE, breast)
                        .put(Tag.PRIMARY_ANATOMIC_STRUCTURE_SEQUENCE, quadrant)))
                .isEqualTo(new Place(Side.LEFT, null, false, Zone.UPPER_OUTER, null, null, false));
        assertThat(place(new DataSet().put(Tag.ANATOMIC_REGION_SEQUENCE, code("T-04020", ""))))
                .isEqualTo(Place.on(Side.RIGHT));
    }

    @Test
    void aTagAndADescriptionThatDisagreeLeaveNoSide() {
        var header = new DataSet().put(Tag.LATERALITY, "R").put(Tag.STUDY_DESCRIPTION, "US BREAST LEFT");

        assertThat(place(header)).isEqualTo(new Place(Side.NOT_STATED, null, false, null, null, null, true));
    }

    private static DataSet code(String value, String meaning) {
        return new DataSet().put(Tag.CODE_VALUE, value).put(Tag.CODE_MEANING, meaning);
    }

    private static Place place(DataSet header) {
        return Source.of(header).place();
    }
}
