package org.sonotriage.scan.calipers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Point;

class MeasurementTest {
    @Test
    void uprightAxesSpanTheirBox() {
        assertThat(bounds(caliper(10, 50, 110, 50), caliper(40, 30, 40, 90))).isEqualTo(new Box(10, 30, 110, 90));
    }

    @Test
    void slantedAxesOfACircleGiveTheWholeCircle() {
        assertThat(bounds(caliper(60, 70, 140, 130), caliper(130, 60, 70, 140))).isEqualTo(new Box(50, 50, 150, 150));
    }

    @Test
    void aLoneDistanceIsOfSomethingWiderThanTall() {
        assertThat(bounds(caliper(0, 100, 200, 100))).isEqualTo(new Box(0, 35, 200, 165));
        assertThat(bounds(caliper(100, 0, 100, 100))).isEqualTo(new Box(40, 0, 160, 100));
    }

    @Test
    void thereIsNoneWithoutADistance() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Measurement(List.of()));
    }

    private static Box bounds(Caliper... calipers) {
        return new Measurement(List.of(calipers)).bounds();
    }

    private static Caliper caliper(int fromX, int fromY, int toX, int toY) {
        return new Caliper(new Point(fromX, fromY), new Point(toX, toY));
    }
}
