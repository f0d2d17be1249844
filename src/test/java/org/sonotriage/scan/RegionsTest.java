package org.sonotriage.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Box;

class RegionsTest {
    private static final Box LEFT_LESION = new Box(10, 10, 60, 60);

    @Test
    void theScaleComesFromTheRegionThatHoldsTheWholeLesion() {
        Regions dual = regions(region(0, 399, 0.01), region(400, 799, 0.02));
        assertThat(dual.spacingOf(LEFT_LESION)).contains(new Spacing(0.1, 0.1));
        assertThat(dual.spacingOf(new Box(500, 10, 600, 60))).contains(new Spacing(0.2, 0.2));
        assertThat(dual.spacingOf(new Box(390, 10, 410, 60))).isEmpty();
        assertThat(dual.spacing()).isEmpty();
    }

    @Test
    void onePixelOverIsASlipAndMoreIsAResizedImage() {
        assertThat(regions(region(0, 800, 0.01)).spacingOf(LEFT_LESION)).isPresent();
        assertThat(regions(region(0, 1023, 0.01)).spacingOf(LEFT_LESION)).isEmpty();
    }

    @Test
    void withoutATrustworthyScaleThereIsNone() {
        assertThat(regions(region(0, 799, 0)).spacing()).isEmpty();
        assertThat(regions(region(0, 799, Double.NaN)).spacing()).isEmpty();
        assertThat(regions(region(0, 799, 0.01).put(Tag.PHYSICAL_UNITS_X_DIRECTION, 0))
                        .spacing())
                .isEmpty();
        assertThat(regions(region(0, 799, 0.01), region(0, 399, 0.005)).spacingOf(LEFT_LESION))
                .isEmpty();
        assertThat(new Regions(new DataSet().put(Tag.PIXEL_SPACING, 1, 1)).spacing())
                .isEmpty();
    }

    @Test
    void thePixelShapeComesFromTheRegionOrElseTheAspectRatio() {
        assertThat(regions(region(0, 799, 0.01).put(Tag.PHYSICAL_DELTA_Y, 0.02)).pixelAspectOf(LEFT_LESION))
                .isEqualTo(2);
        assertThat(new Regions(new DataSet().put(Tag.PIXEL_ASPECT_RATIO, 3, 4)).pixelAspectOf(LEFT_LESION))
                .isEqualTo(0.75);
    }

    @Test
    void depthRunsUpwardsIfItsStepIsNegativeAndItsOriginIsNotAtTheTop() {
        DataSet region = region(0, 799, 0.01).put(Tag.REFERENCE_PIXEL_Y0, 599);
        assertThat(regions(region).isUpsideDown()).isFalse();
        assertThat(regions(region.put(Tag.PHYSICAL_DELTA_Y, -0.01)).isUpsideDown())
                .isTrue();
        assertThat(regions(region.put(Tag.REFERENCE_PIXEL_Y0, 0)).isUpsideDown())
                .isFalse();
        assertThat(regions(region.put(Tag.REFERENCE_PIXEL_PHYSICAL_VALUE_Y, 6)).isUpsideDown())
                .isTrue();
    }

    static Regions regions(DataSet... items) {
        return new Regions(new DataSet()
                .put(Tag.COLUMNS, 800)
                .put(Tag.ROWS, 600)
                .put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, List.of(items)));
    }

    static DataSet region(int left, int lastColumn, double centimetres) {
        return new DataSet()
                .put(Tag.REGION_SPATIAL_FORMAT, 1)
                .put(Tag.REGION_DATA_TYPE, 1)
                .put(Tag.REGION_LOCATION_MIN_X0, left)
                .put(Tag.REGION_LOCATION_MIN_Y0, 0)
                .put(Tag.REGION_LOCATION_MAX_X1, lastColumn)
                .put(Tag.REGION_LOCATION_MAX_Y1, 599)
                .put(Tag.PHYSICAL_UNITS_X_DIRECTION, 3)
                .put(Tag.PHYSICAL_UNITS_Y_DIRECTION, 3)
                .put(Tag.PHYSICAL_DELTA_X, centimetres)
                .put(Tag.PHYSICAL_DELTA_Y, centimetres);
    }
}
