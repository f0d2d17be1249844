package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Point;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Spacing;
import org.sonotriage.testing.RealData;

class MeasurementsTest {
    @Property(seed = "11", tries = 100)
    void anEllipseMeasuresItsAxesAtAnyAngleAndPixelShape(
            @ForAll @DoubleRange(max = 3.14) double angle,
            @ForAll @DoubleRange(min = 0.06, max = 0.14) double pixelHeight) {
        var spacing = new Spacing(0.1, pixelHeight);
        Mask ellipse = Mask.where(new Box(-200, -200, 200, 200), (x, y) -> {
            double along = x * 0.1 * Math.cos(angle) + y * pixelHeight * Math.sin(angle);
            double across = y * pixelHeight * Math.cos(angle) - x * 0.1 * Math.sin(angle);
            return Math.hypot(along / 10, across / 4) < 1;
        });
        Measurements size = Measurements.of(ellipse, spacing);
        assertThat(size.longAxisMm()).isCloseTo(20, withinPercentage(1.5));
        assertThat(size.shortAxisMm()).isCloseTo(8, withinPercentage(3));
        assertThat(size.areaMm2()).isCloseTo(Math.PI * 40, withinPercentage(1));
    }

    @Test
    void aScannersOwnCalipersMeasureWhatItPrinted() throws IOException {
        Spacing spacing = Scan.read(RealData.dicom("us_philips_calipers_palette.dcm"))
                .regions()
                .spacingOf(new Box(460, 291, 500, 303))
                .orElseThrow();
        assertThat(Measurements.millimetres(new Outline.Axis(new Point(460, 291), new Point(499, 302)), spacing))
                .isEqualTo(10.6);
    }
}
