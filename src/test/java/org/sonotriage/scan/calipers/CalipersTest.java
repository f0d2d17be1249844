package org.sonotriage.scan.calipers;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;
import org.sonotriage.testing.Alteration;
import org.sonotriage.testing.Scans;

class CalipersTest {
    private static final List<Picture> TISSUES = List.of(
            dimmed(Scans.MASS.crop(new Box(80, 0, 480, 280))),
            dimmed(Scans.CYST.crop(new Box(200, 60, 400, 200)).resize(400, 280)),
            dimmed(Scans.PLAIN.crop(new Box(80, 0, 213, 140)).resize(400, 280)));
    private static final List<String> ANNOTATIONS = List.of(
            "RT BREAST 2:00 N+5",
            "LT AXILLA TX",
            "+ 1.23 cm",
            "x 0.84 cm",
            "1.4 x 0.9 x 1.1 cm",
            "+ Dist 0.52 cm",
            "left ext. at 4 o'clock",
            "T1/+1/3/2",
            "LT AX",
            "* Vol 0.4 ml");

    @Test
    void twoAxesAreOneMeasurementInAnyStyle() {
        assertThat(failures(100, (sketch, random) -> List.of(measure(sketch, random, 200, 140, 110, 2))))
                .hasSizeLessThanOrEqualTo(5);
    }

    @Test
    void aLoneDistanceIsAMeasurement() {
        assertThat(failures(40, (sketch, random) -> List.of(measure(sketch, random, 200, 140, 110, 1))))
                .hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void twoLesionsAreKeptApart() {
        assertThat(failures(
                        30,
                        (sketch, random) -> List.of(
                                measure(sketch, random, 90, 100, 60, 2), measure(sketch, random, 290, 170, 60, 2))))
                .hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void textIsNoMeasurement() {
        assertThat(failures(100, (sketch, random) -> {
                    for (int baseline = 40; baseline < 280; baseline += 45) {
                        String text = ANNOTATIONS.get(random.nextInt(ANNOTATIONS.size()));
                        sketch.text(text, random.nextInt(10, 120), baseline);
                    }
                    return List.of();
                }))
                .hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void norAreALoneCrossAScaleABoxAndCalcifications() {
        assertThat(failures(24, (sketch, random) -> {
                    sketch.cross(new Point(random.nextInt(100, 250), random.nextInt(70, 140)));
                    sketch.draw(new Rectangle2D.Double(60, 30, 240, 210));
                    sketch.draw(new Line2D.Double(20, 0, 20, 280));
                    for (int i = 0; i < 6; i++) {
                        sketch.cross(new Point(375, 25 + 45 * i));
                        sketch.draw(new Line2D.Double(14, 25 + 45 * i, 26, 25 + 45 * i));
                        sketch.fill(new Ellipse2D.Double(80 + 35 * i, random.nextInt(180, 220), 3 + 2 * i, 3 + 2 * i));
                    }
                    return List.of();
                }))
                .isEmpty();
    }

    @Test
    void onlyCrossesInThePaneCountAndTheyKeepTheFramesCoordinates() {
        var lesion = new Box(300, 150, 420, 230);
        Picture frame = Alteration.CALIPERS_AND_TEXT.apply(Scans.PLAIN, lesion);

        assertThat(Calipers.in(frame, new Box(0, 0, 280, 440))).isEmpty();
        assertThat(Calipers.in(frame, new Box(280, 100, 560, 440)))
                .singleElement()
                .matches(found -> lesion.grown(2).contains(found.bounds()))
                .matches(found -> found.bounds().contains(lesion.grown(-2)));
    }

    @Test
    void norIsFineBrightSpeckle() {
        for (Picture scan : List.of(Scans.MASS, Scans.CYST, Scans.PLAIN, Scans.DISTURBED)) {
            assertThat(Calipers.in(scan, scan.bounds())).isEmpty();
        }
    }

    @Property(seed = "7", tries = 40)
    void noiseOfAnySizeHoldsNone(
            @ForAll @IntRange(min = 1, max = 120) int width,
            @ForAll @IntRange(min = 1, max = 120) int height,
            @ForAll long seed) {
        var levels = new byte[width * height];
        new Random(seed).nextBytes(levels);
        var noise = new Picture(width, height, 1, levels);

        assertThat(Calipers.in(noise, noise.bounds().grown(10))).isEmpty();
    }

    /** The phantoms are white in places, and white ink on white is not there to be found. */
    private static Picture dimmed(Picture scan) {
        byte[] levels = scan.samples().clone();
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) ((levels[i] & 0xFF) * 4 / 5);
        }
        return new Picture(scan.width(), scan.height(), 1, levels);
    }

    /** The styles, of so many, in which what is found is not just what was drawn. */
    private static List<String> failures(int styles, BiFunction<Sketch, Random, List<Measurement>> drawing) {
        var random = new Random(styles);
        List<String> failures = new ArrayList<>();
        for (int i = 0; i < styles; i++) {
            var sketch = new Sketch(TISSUES.get(i % TISSUES.size()), random);
            List<Measurement> drawn = drawing.apply(sketch, random);
            Picture picture = sketch.picture();
            List<Measurement> found = Calipers.in(picture, picture.bounds());
            if (found.size() != drawn.size()
                    || !drawn.stream().allMatch(one -> found.stream().anyMatch(other -> agree(one, other)))) {
                failures.add(sketch.toString());
            }
        }
        return failures;
    }

    private static Measurement measure(Sketch sketch, Random random, int x, int y, int mostRadius, int axes) {
        List<Caliper> calipers = new ArrayList<>();
        double angle = random.nextDouble(Math.PI);
        for (int axis = 1; axis <= axes; axis++) {
            double radius = random.nextDouble(35, mostRadius);
            double across = radius * Math.cos(angle);
            double down = radius * Math.sin(angle);
            calipers.add(new Caliper(new Point(x - across, y - down), new Point(x + across, y + down)));
            sketch.caliper(calipers.getLast(), axis);
            angle += Math.PI / 2 + random.nextDouble(-0.2, 0.2);
        }
        return new Measurement(calipers);
    }

    private static boolean agree(Measurement drawn, Measurement found) {
        return drawn.calipers().size() == found.calipers().size()
                && drawn.calipers().stream()
                        .allMatch(one -> found.calipers().stream()
                                .anyMatch(other -> endsAt(other, one.from()) && endsAt(other, one.to())));
    }

    private static boolean endsAt(Caliper caliper, Point point) {
        return Stream.of(caliper.from(), caliper.to()).anyMatch(end -> new Caliper(end, point).length() < 3);
    }
}
