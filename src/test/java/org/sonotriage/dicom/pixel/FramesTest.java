package org.sonotriage.dicom.pixel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.RealData;

class FramesTest {
    /** Tagged RGB, but a JFIF stream of YCbCr. Its rendering was made by the tag, and so shows white as pink. */
    private static final String WRONGLY_TAGGED = "other_mg_modality_sc.dcm";

    @Test
    void everyRealFileDecodesToItsRendering() throws IOException {
        List<Path> rendered = RealData.dicomFiles("").stream()
                .filter(file -> Files.exists(renderingOf(file)) && !file.endsWith(WRONGLY_TAGGED))
                .toList();
        assertThat(rendered).hasSizeGreaterThan(40).allSatisfy(file -> {
            DicomFile dicom = DicomFile.read(file);
            Picture expected = PictureFiles.read(renderingOf(file));
            Picture decoded = firstAndLast(dicom);
            assertThat(decoded.bounds()).isEqualTo(expected.bounds());
            boolean stretched = dicom.dataSet().has(Tag.SEGMENT_SEQUENCE)
                    || (dicom.dataSet().integer(Tag.BITS_STORED, 8) > 8 && decoded.channels() == 1);
            int[] ours = levels(decoded, stretched);
            int[] theirs = levels(expected, stretched);
            assertThat(IntStream.range(0, ours.length)
                            .map(i -> Math.abs(ours[i] - theirs[i]))
                            .max()
                            .orElseThrow())
                    .as("%s", file)
                    .isLessThanOrEqualTo(stretched ? 8 : 2);
        });
    }

    @Test
    void aJpegsOwnMarkersOverruleTheTag() throws IOException {
        Picture card = firstAndLast(DicomFile.read(RealData.dicom(WRONGLY_TAGGED)));
        Picture rawComponents = PictureFiles.read(renderingOf(RealData.dicom(WRONGLY_TAGGED)));
        int[] decoded = levels(card, false);
        assertThat(IntStream.range(0, decoded.length)
                        .map(i -> Math.abs(decoded[i] - (rawComponents.samples()[i / 3 * 3] & 0xFF)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(2);
    }

    @Test
    void aCutJpegIsRefusedAndNotPaintedOver() throws IOException {
        DicomFile whole = DicomFile.read(RealData.dicom("us_ge_colour_mmode_jpegbaseline.dcm"));
        ByteBuffer stream = whole.dataSet().fragments().get(1);
        var cut = new Encapsulation(List.of(ByteBuffer.allocate(0), stream.slice(0, 20_000)), 1);
        assertThatThrownBy(() -> new JpegDecoder(ImagePixel.of(whole.dataSet()), cut).decode(0))
                .hasMessageContaining("truncated");
    }

    @Property(seed = "4")
    void rleGivesBackWhatWasPacked(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 700) int pixels,
            @ForAll boolean colour,
            @ForAll boolean deep)
            throws DicomException {
        var pixel = new ImagePixel(
                pixels,
                1,
                1,
                colour ? 3 : 1,
                deep ? 16 : 8,
                deep ? 16 : 8,
                false,
                colour ? Photometric.RGB : Photometric.MONOCHROME2);
        var random = new Random(seed);
        var samples = new byte[pixels * pixel.samplesPerPixel() * pixel.bytesPerSample()];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) (i < 6 || random.nextInt(30) == 0 ? random.nextInt() : samples[i - 6]);
        }
        byte[] stream = packed(samples, pixel, random);
        assertThat(rle(pixel, stream).bytes()).isEqualTo(samples);
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 25); round++) {
            try {
                assertThat(rle(pixel, Fuzz.damage(stream, seed + round)).bytes())
                        .hasSameSizeAs(samples);
            } catch (DicomException refusal) {
                assertThat(refusal).hasMessageContaining("RLE");
            }
        }
    }

    private static Samples rle(ImagePixel pixel, byte[] stream) throws DicomException {
        return new RleDecoder(pixel, new Encapsulation(List.of(ByteBuffer.allocate(0), ByteBuffer.wrap(stream)), 1))
                .decode(0);
    }

    private static byte[] packed(byte[] samples, ImagePixel pixel, Random random) {
        int size = pixel.bytesPerSample();
        int segments = pixel.samplesPerPixel() * size;
        var header = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN).putInt(segments);
        var body = new ByteArrayOutputStream();
        for (int segment = 0; segment < segments; segment++) {
            header.putInt(64 + body.size());
            int offset = size == 2 ? segment ^ 1 : segment;
            for (int at = 0; at < pixel.pixels(); ) {
                int[] run = IntStream.range(at, Math.min(pixel.pixels(), at + 1 + random.nextInt(128)))
                        .map(i -> samples[i * segments + offset])
                        .toArray();
                boolean repeated =
                        run.length > 1 && Arrays.stream(run).distinct().count() == 1;
                body.write(repeated ? 1 - run.length : run.length - 1);
                Arrays.stream(run).limit(repeated ? 1 : run.length).forEach(body::write);
                at += run.length;
            }
        }
        return ByteBuffer.allocate(64 + body.size())
                .put(header.array())
                .put(body.toByteArray())
                .array();
    }

    private static Picture firstAndLast(DicomFile file) throws DicomException {
        try (var frames = new Frames(file)) {
            Frame first = frames.read(1);
            assertThat(frames.read(frames.held()).samples()).hasSameSizeAs(first.samples());
            return new Picture(first.columns(), first.rows(), first.samplesPerPixel(), first.samples());
        }
    }

    private static int[] levels(Picture picture, boolean stretched) {
        int[] rgb = IntStream.range(0, 3 * picture.width() * picture.height())
                .map(i -> picture.at(i / 3 % picture.width(), i / 3 / picture.width(), i % 3))
                .toArray();
        var range = Arrays.stream(rgb).summaryStatistics();
        return stretched
                ? Arrays.stream(rgb)
                        .map(level -> (level - range.getMin()) * 255 / Math.max(1, range.getMax() - range.getMin()))
                        .toArray()
                : rgb;
    }

    private static Path renderingOf(Path file) {
        return file.resolveSibling("expected/" + file.getFileName() + ".png");
    }
}
