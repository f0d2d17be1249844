package org.sonotriage.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sonotriage.scan.Regions.NONE;

import java.awt.Color;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.HeatMap;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;
import org.sonotriage.testing.Slow;

class ScreenTest {

    @ParameterizedTest
    @EnumSource
    void onlyTheTissueOfAScreenReachesTheNetworks(Screens layout) {
        assertThat(Screen.of(layout.around(Scans.MASS), NONE).panes())
                .singleElement()
                .satisfies(pane -> {
                    assertThat(pane.box()).isEqualTo(layout.placeOf(Scans.MASS));
                    assertThat(pane.grey().samples()).isEqualTo(Scans.MASS.samples());
                });
    }

    @Test
    void textInTheCornerBesideASectorIsBlackedOut() {
        Canvas screen = canvas(painted((x, y) -> Math.abs(x - 280) < 40 + y * 0.55 ? grey(Scans.PLAIN.at(x, y)) : 0));
        screen.text("Gn 52", 40, 20, 22, Color.WHITE);
        Pane pane = Screen.of(screen.toPicture(), NONE).panes().get(0);
        assertThat(pane.box().contains(new Box(40, 20, 95, 42))).isTrue();
        assertThat(pane.grey().crop(new Box(0, 0, 100, 50)).samples()).doesNotContain((byte) 255);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 12, 60})
    void aDualViewIsSplitAtItsSeamOrGap(int gap) {
        var screen = new Canvas(2 * 560 + gap, 440);
        screen.draw(Scans.CYST, 0, 0);
        screen.draw(Scans.MASS, 560 + gap, 0);
        assertThat(Screen.of(screen.toPicture(), NONE).panes())
                .extracting(Pane::box)
                .containsExactly(new Box(0, 0, 560, 440), new Box(560 + gap, 0, 1120 + gap, 440));
    }

    @Test
    void picturesOneAboveTheOtherAreSplitToo() {
        var screen = new Canvas(560, 880);
        screen.draw(Scans.CYST, 0, 0);
        screen.draw(Scans.MASS, 0, 440);
        assertThat(Screen.of(screen.toPicture(), NONE).panes())
                .extracting(Pane::box)
                .containsExactly(new Box(0, 0, 560, 440), new Box(0, 440, 560, 880));
    }

    @Test
    void aLineDownTheMiddleOfOnePictureSplitsNothing() {
        Canvas screen = canvas(Scans.MASS);
        screen.line(List.of(new Point(280, 0), new Point(280, 440)), Color.WHITE, 2);
        assertThat(Screen.of(screen.toPicture(), NONE).panes()).hasSize(1);
    }

    @Test
    void aRegionThatMissesMostOfTheTissueHidesNothingAndLosesItsScale() {
        Picture frame = Scans.MASS.resize(800, 600);
        Screen screen = Screen.of(frame, RegionsTest.regions(RegionsTest.region(0, 149, 0.01)));
        assertThat(screen.panes()).extracting(Pane::box).containsExactly(frame.bounds());
        assertThat(screen.beliesRegions()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"4, 230", "11, 100", "1, 200"})
    void aShallowStripOrASmallPaneIsTissue(int lengths, int height) {
        var screen = new Canvas(1552, 970);
        Picture length = Scans.MASS.resize(height * 5 / 4, height);
        int width = lengths * length.width();
        for (int left = 0; left < width; left += length.width()) {
            screen.draw(length, 20 + left, 200);
        }
        assertThat(Screen.of(screen.toPicture(), NONE).extent()).isEqualTo(new Box(20, 200, 20 + width, 200 + height));
    }

    @Test
    void theRingDownOfAProbeInAirIsNot() {
        var random = new Random(1);
        Picture rings = painted((x, y) ->
                y < 90 ? grey((int) ((110 + 70 * Math.sin(y / 2.0)) * (1 - y / 120.0)) + random.nextInt(16)) : 0);
        assertThat(Screen.of(rings, NONE).obstacle()).startsWith("no tissue");
    }

    @Test
    void norIsThatOfARealCurvedProbe() throws IOException {
        assertThat(RealData.dicomFiles("us_philips_(calipers|palette_cropped)"))
                .isNotEmpty()
                .allSatisfy(file -> {
                    Scan scan = Scan.read(file);
                    try (FrameSource frames = scan.pixels().open()) {
                        assertThat(Screen.of(frames.read(1), scan.regions()).obstacle())
                                .startsWith("no tissue");
                    }
                });
    }

    @Test
    void aPictureWhoseDepthRunsUpwardsReachesTheNetworksUpright() {
        var screen = new Canvas(800, 600);
        Picture small = Scans.MASS.resize(380, 300);
        screen.draw(small.flipped(), 10, 250);
        screen.draw(small, 410, 40);
        DataSet upwards = RegionsTest.region(0, 399, 0.01).put(Tag.PHYSICAL_DELTA_Y, -0.01);

        List<Pane> panes = Screen.of(
                        screen.toPicture(), RegionsTest.regions(upwards, RegionsTest.region(400, 799, 0.01)))
                .panes();

        assertThat(panes)
                .hasSize(2)
                .allSatisfy(pane -> assertThat(pane.grey().samples()).isEqualTo(small.samples()));
        Mask skin = Mask.where(new Box(0, 0, 5, 2), (x, y) -> x > y);
        assertThat(panes)
                .extracting(pane -> pane.toFrame(skin).bounds())
                .containsExactly(new Box(11, 548, 15, 550), new Box(411, 40, 415, 42));
        assertThat(panes).allMatch(pane -> pane.fromFrame(pane.toFrame(skin)).equals(skin));
        assertThat(panes.get(0).toFrame(new HeatMap(new Box(0, 0, 20, 20), List.of(1f, 2f, 3f, 4f))))
                .isEqualTo(new HeatMap(new Box(10, 530, 30, 550), List.of(3f, 4f, 1f, 2f)));
    }

    @Test
    void tintAndColouredCalipersAreStillBMode() {
        Canvas screen = canvas(painted((x, y) -> new Color(
                        Math.min(255, Scans.MASS.at(x, y) * 5 / 4),
                        Scans.MASS.at(x, y) * 9 / 10,
                        Scans.MASS.at(x, y) / 2)
                .getRGB()));
        int left = 100;
        for (Color ink : List.of(Color.YELLOW, Color.GREEN, Color.CYAN, Color.RED)) {
            left += 80;
            screen.line(List.of(new Point(left - 9, 150), new Point(left + 9, 150)), ink, 2);
            screen.line(List.of(new Point(left, 141), new Point(left, 159)), ink, 2);
            screen.text("1.2cm", left, 300, 20, ink);
        }
        assertThat(Screen.of(screen.toPicture(), NONE).obstacle()).isNull();
    }

    @Test
    void flowAndElastographyAreNot() {
        Picture flow = painted((x, y) -> Math.hypot(x - 200, y - 120) < 5 ? 0xC01000 : grey(Scans.MASS.at(x, y)));
        Picture strain = painted((x, y) -> x > 120 && x < 440 && y > 60 && y < 300
                ? grey(Scans.MASS.at(x, y) * 2 / 3) + (y < 180 ? 0x005000 : 0x000050)
                : grey(Scans.MASS.at(x, y)));
        assertThat(List.of(flow, strain))
                .allSatisfy(picture ->
                        assertThat(Screen.of(picture, NONE).obstacle()).contains("Doppler or elastography"));
    }

    @Test
    void tracesBlanksAndTextAreNot() {
        var random = new Random(1);
        Picture spectrum = painted((x, y) -> y < 400 && y > 330 - 280 * Math.exp(-(x % 110) / 35.0)
                ? grey(90 + random.nextInt(100) + (x * 37 / 3) % 50)
                : 0);
        Picture mMode = painted((x, y) -> grey(Math.min(255, Scans.PLAIN.at(90, y) + random.nextInt(12))));
        assertThat(List.of(spectrum, mMode))
                .allSatisfy(picture -> assertThat(
                                Screen.of(Screens.BLACK.around(picture), NONE).obstacle())
                        .contains("trace"));

        var page = new Canvas(800, 600);
        for (int line = 0; line < 36; line++) {
            page.text(
                    "Lesion " + line + " measures 12.3 x 4.5 mm at 10 o'clock, 3 cm from the nipple; BI-RADS",
                    10,
                    16 * line,
                    16,
                    Color.WHITE);
        }
        Picture noise = painted((x, y) -> grey(20 + random.nextInt(24)));
        assertThat(List.of(
                        page.toPicture(),
                        noise,
                        painted((x, y) -> 0),
                        Screens.GREY.around(painted((x, y) -> 0x404040))))
                .allSatisfy(picture ->
                        assertThat(Screen.of(picture, NONE).obstacle()).startsWith("no tissue"));
    }

    @Slow
    @Test
    void realDopplerColourIsSkippedAndRealBModeIsNot() throws IOException {
        List<LabelledImage> all = Manifest.read(RealData.manifest());
        List<Boolean> skipped = new Batch((_, _) -> {})
                .map(all, image -> Screen.of(image.picture(), NONE).obstacle() != null);
        int[] doppler = new int[2];
        int[] bMode = new int[2];
        for (int i = 0; i < all.size(); i++) {
            if (!all.get(i).flags().contains("doppler")) {
                bMode[skipped.get(i) ? 1 : 0]++;
            } else if (showsColour(all.get(i).picture())) {
                doppler[skipped.get(i) ? 1 : 0]++;
            }
        }
        for (var file : RealData.dicomFiles("us.*(doppler|retired|planar1|colour|80x60|320x240)")) {
            Scan scan = Scan.read(file);
            try (FrameSource frames = scan.pixels().open()) {
                doppler[Screen.of(frames.read(1), scan.regions()).obstacle() != null ? 1 : 0]++;
            }
        }
        System.out.printf(
                "Skipped %d of %d Doppler and %d of %d B-mode images%n",
                doppler[1], doppler[0] + doppler[1], bMode[1], bMode[0] + bMode[1]);
        assertThat(doppler[1]).isGreaterThanOrEqualTo(Math.max(30, 19 * doppler[0]));
        assertThat(99 * bMode[1]).isLessThanOrEqualTo(bMode[0]);
    }

    /** The flag is also on pictures with an empty colour box. This counts strong reds and blues, in any shape. */
    private static boolean showsColour(Picture picture) {
        return Mask.where(
                                picture.bounds(),
                                (x, y) -> Math.max(picture.at(x, y, 0), picture.at(x, y, 2)) - picture.at(x, y, 1) > 60)
                        .area()
                >= 20;
    }

    private static Canvas canvas(Picture picture) {
        var canvas = new Canvas(picture.width(), picture.height());
        canvas.draw(picture, 0, 0);
        return canvas;
    }

    private static int grey(int level) {
        return level * 0x010101;
    }

    private static Picture painted(IntBinaryOperator rgb) {
        var samples = new byte[560 * 440 * 3];
        for (int i = 0; i < samples.length; i += 3) {
            int colour = rgb.applyAsInt(i / 3 % 560, i / 3 / 560);
            samples[i] = (byte) (colour >> 16);
            samples[i + 1] = (byte) (colour >> 8);
            samples[i + 2] = (byte) colour;
        }
        return new Picture(560, 440, 3, samples);
    }
}
