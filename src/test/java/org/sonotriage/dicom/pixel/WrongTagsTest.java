package org.sonotriage.dicom.pixel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;

class WrongTagsTest {
    private static final List<String> TERMS = List.of("RGB", "YBR_FULL", "YBR_FULL_422", "YBR_ICT", "");
    private static final double[][] TINTS = {{1, 1, 1}, {1, 0.8, 0.45}, {0.6, 0.8, 1}, {1, 0.7, 0.9}};
    private static final Picture SCREEN = Screens.BLACK.around(Scans.MASS);

    /** A third of the pictures have Doppler colour. */
    @Property(seed = "14", tries = 20, shrinking = ShrinkingMode.OFF)
    void aRealPictureSurvivesAnyColourAndPlanarTag(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        boolean doppler = random.nextInt(3) == 0;
        List<LabelledImage> images = Manifest.read(RealData.manifest()).stream()
                .filter(image -> image.fold() != 0 && image.flags().contains("doppler") == doppler)
                .toList();
        LabelledImage image = images.get(random.nextInt(images.size()));
        Picture truth = tinted(image.picture(), TINTS[random.nextInt(TINTS.length)]);
        for (byte[] samples : List.of(truth.samples(), ycbcr(truth))) {
            for (byte[] stored : List.of(samples, planes(samples))) {
                DataSet file = Scans.still(truth)
                        .put(Tag.PIXEL_DATA, Vr.OB, stored)
                        .put(Tag.PHOTOMETRIC_INTERPRETATION, TERMS.get(random.nextInt(TERMS.size())))
                        .put(Tag.PLANAR_CONFIGURATION, random.nextInt(2));
                assertThat(furthest(shown(file, 1), truth.samples()))
                        .as("%s", image.image())
                        .isLessThanOrEqualTo(2);
            }
        }
    }

    @Test
    void aBlackFirstFrameMisleadsNoOther() throws DicomException {
        Picture black = SCREEN.crop(SCREEN.bounds().moved(SCREEN.width(), 0));
        DataSet clip = Scans.cine(Scans.scanner(), List.of(black, SCREEN))
                .put(Tag.PHOTOMETRIC_INTERPRETATION, "YBR_FULL")
                .put(Tag.PLANAR_CONFIGURATION, 1);
        assertThat(furthest(shown(clip, 2), SCREEN.samples())).isZero();
    }

    @Test
    void fullRangeSamplesRefuteAPartialRange() throws DicomException {
        DataSet file = Scans.still(SCREEN)
                .put(Tag.PIXEL_DATA, Vr.OB, ycbcr(SCREEN))
                .put(Tag.PHOTOMETRIC_INTERPRETATION, "YBR_PARTIAL_422");
        assertThat(furthest(shown(file, 1), SCREEN.samples())).isLessThanOrEqualTo(2);
    }

    @Test
    void aBannerBlankedWithZerosLeavesYcbcrAsItIs() throws DicomException {
        byte[] samples = ycbcr(SCREEN);
        Arrays.fill(samples, 0, samples.length / 9 * 3, (byte) 0);
        DataSet file =
                Scans.still(SCREEN).put(Tag.PIXEL_DATA, Vr.OB, samples).put(Tag.PHOTOMETRIC_INTERPRETATION, "YBR_FULL");
        Box lower = new Box(0, SCREEN.height() / 2, SCREEN.width(), SCREEN.height());
        Picture shown = new Picture(SCREEN.width(), SCREEN.height(), 3, shown(file, 1));
        assertThat(furthest(shown.crop(lower).samples(), SCREEN.crop(lower).samples()))
                .isLessThanOrEqualTo(2);
    }

    @Test
    void samplesThatFitBothColourSpacesFailByTheTagsName() {
        Picture rgb = tinted(Scans.PLAIN, TINTS[0]);
        byte[] mixed = ycbcr(rgb);
        for (int row = 0, length = 3 * rgb.width(); row < rgb.height(); row += 3) {
            System.arraycopy(rgb.samples(), row * length, mixed, row * length, length);
        }
        assertThatThrownBy(() -> shown(Scans.still(rgb).put(Tag.PIXEL_DATA, Vr.OB, mixed), 1))
                .hasMessageContaining("Photometric Interpretation");
    }

    @Test
    void sixteenBitsStatedAsEightAreNotTwoFrames() {
        byte[] words = words(Scans.MASS.samples(), level -> level);
        assertThatThrownBy(() -> shown(Scans.still(Scans.MASS).put(Tag.PIXEL_DATA, Vr.OB, words), 1))
                .hasMessageContaining("Bits Allocated");
    }

    @ParameterizedTest
    @CsvSource({
        "MONOCHROME2, INVERSE, Presentation LUT Shape",
        "MONOCHROME1, INVERSE, Photometric Interpretation",
        "MONOCHROME1, IDENTITY, Photometric Interpretation"
    })
    void greyIsInvertedOnceAndNeverIntoANegative(String term, String shape, String blamed) throws DicomException {
        byte[] levels = SCREEN.grey().samples();
        var inverted = new byte[levels.length];
        IntStream.range(0, levels.length).forEach(i -> inverted[i] = (byte) ~levels[i]);
        DataSet file = Scans.still(SCREEN.grey())
                .put(Tag.PHOTOMETRIC_INTERPRETATION, term)
                .put(Tag.PRESENTATION_LUT_SHAPE, shape);
        assertThatThrownBy(() -> shown(file, 1)).hasMessageContaining(blamed);
        assertThat(furthest(shown(file.put(Tag.PIXEL_DATA, Vr.OB, inverted), 1), levels))
                .isZero();
    }

    @Test
    void aNegativeThatNoTagDeclaresFailsAndAWhiteScreenDoesNot() throws DicomException {
        byte[] negative = Scans.MASS.samples().clone();
        IntStream.range(0, negative.length).forEach(i -> negative[i] = (byte) ~negative[i]);
        assertThatThrownBy(() -> shown(Scans.still(Scans.MASS).put(Tag.PIXEL_DATA, Vr.OB, negative), 1))
                .hasMessageContaining("Photometric Interpretation");
        Picture white = Screens.WHITE.around(Scans.MASS).grey();
        assertThat(furthest(shown(Scans.still(white), 1), white.samples())).isZero();
    }

    @Test
    void mostNegativesOfRealPicturesFailInGreyOrRgbAndNoPositiveDoes() throws IOException {
        List<LabelledImage> images = Manifest.read(RealData.manifest()).stream()
                .filter(image -> image.fold() != 0)
                .toList();
        int tried = 0;
        int failed = 0;
        for (int i = 0; i < images.size(); i += 13, tried++) {
            Picture grey = images.get(i).picture().grey();
            Picture picture = i % 2 == 0 ? grey : tinted(grey, TINTS[0]);
            DataSet file = Scans.still(picture).put(Tag.MODALITY, "");
            byte[] samples = picture.samples().clone();
            assertThat(furthest(shown(file, 1), samples)).isZero();

            IntStream.range(0, samples.length).forEach(at -> samples[at] = (byte) ~samples[at]);
            failed += catchThrowable(() -> shown(file.put(Tag.PIXEL_DATA, Vr.OB, samples), 1)) instanceof DicomException
                    ? 1
                    : 0;
        }
        assertThat(failed).isGreaterThan(tried * 9 / 10);
    }

    @Test
    void aZoomOnBrightShallowTissueIsNoNegative() throws IOException {
        List<LabelledImage> images = Manifest.read(RealData.manifest()).stream()
                .filter(image -> image.fold() != 0)
                .toList();
        for (int i = 0; i < images.size(); i += 13) {
            Picture whole = images.get(i).picture().grey();
            Picture zoom = whole.crop(new Box(whole.width() / 4, 0, whole.width() * 3 / 4, whole.height() / 2));

            assertThat(furthest(shown(Scans.still(zoom), 1), zoom.samples())).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"8, 8, 1, 1", "8, 6, 0, 1", "16, 8, 0, 16", "16, 8, 0, 256", "16, 12, 0, 257", "16, 16, 1, 257"})
    void samplesRefuteTheirStatedBitsAndSign(int allocated, int stored, int signed, int gain) throws DicomException {
        byte[] levels = SCREEN.grey().samples();
        DataSet file = Scans.still(SCREEN.grey())
                .put(Tag.BITS_ALLOCATED, allocated)
                .put(Tag.BITS_STORED, stored)
                .put(Tag.PIXEL_REPRESENTATION, signed)
                .put(Tag.PIXEL_DATA, Vr.OW, allocated == 8 ? levels : words(levels, level -> level * gain));

        assertThat(furthest(shown(file, 1), levels)).isLessThanOrEqualTo(1);
    }

    @Test
    void aTrueSignAndAnOverlayInASpareBitAreStillHonoured() throws DicomException {
        byte[] levels = SCREEN.grey().samples();
        DataSet file = Scans.still(SCREEN.grey()).put(Tag.BITS_ALLOCATED, 16).put(Tag.BITS_STORED, 12);

        file.put(Tag.PIXEL_DATA, Vr.OW, words(levels, level -> level << 4 | (level > 200 ? 0x8000 : 0)));
        assertThat(furthest(shown(file, 1), levels)).isLessThanOrEqualTo(1);
        file.put(Tag.PIXEL_REPRESENTATION, 1).put(Tag.PIXEL_DATA, Vr.OW, words(levels, level -> (level - 128) * 16));
        assertThat(furthest(shown(file, 1), levels)).isLessThanOrEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 40})
    void rowsLongerThanStatedAreNotShownSheared(int more) {
        DataSet file = Scans.still(SCREEN).put(Tag.COLUMNS, SCREEN.width() - more);

        assertThatThrownBy(() -> shown(file, 1)).hasMessageContaining("Columns");
    }

    private static byte[] words(byte[] levels, IntUnaryOperator word) {
        var words = ByteBuffer.allocate(2 * levels.length).order(ByteOrder.LITTLE_ENDIAN);
        for (byte level : levels) {
            words.putShort((short) word.applyAsInt(level & 0xFF));
        }
        return words.array();
    }

    private static byte[] shown(DataSet image, int frame) throws DicomException {
        try (var frames = new Frames(DicomFile.of(image))) {
            return frames.read(frame).samples();
        }
    }

    private static Picture tinted(Picture picture, double[] tint) {
        var samples = new byte[3 * picture.width() * picture.height()];
        for (int i = 0; i < samples.length; i++) {
            samples[i] =
                    (byte) (int) (tint[i % 3] * picture.at(i / 3 % picture.width(), i / 3 / picture.width(), i % 3));
        }
        return new Picture(picture.width(), picture.height(), 3, samples);
    }

    private static byte[] ycbcr(Picture rgb) {
        byte[] samples = rgb.samples().clone();
        for (int i = 0; i < samples.length; i += 3) {
            int luma = rgb.grey().samples()[i / 3] & 0xFF;
            samples[i] = (byte) luma;
            samples[i + 1] = Renderer.clamp(128 + ((rgb.samples()[i + 2] & 0xFF) - luma) / 1.772f);
            samples[i + 2] = Renderer.clamp(128 + ((rgb.samples()[i] & 0xFF) - luma) / 1.402f);
        }
        return samples;
    }

    private static byte[] planes(byte[] pixels) {
        var planes = new byte[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            planes[i % 3 * (pixels.length / 3) + i / 3] = pixels[i];
        }
        return planes;
    }

    private static int furthest(byte[] shown, byte[] expected) {
        assertThat(shown).hasSameSizeAs(expected);
        return IntStream.range(0, shown.length)
                .map(i -> Math.abs((shown[i] & 0xFF) - (expected[i] & 0xFF)))
                .max()
                .orElseThrow();
    }
}
