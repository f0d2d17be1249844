package org.sonotriage.dicom.pixel.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.RealData;

class DecodersTest {
    @Test
    void aCutJpegIsRefusedAndNotPaintedOver() throws IOException {
        DicomFile whole = DicomFile.read(RealData.dicom("us_ge_colour_mmode_jpegbaseline.dcm"));
        ByteBuffer stream = whole.dataSet().fragments().get(1);
        var cut = new Encapsulation(List.of(ByteBuffer.allocate(0), stream.slice(0, 20_000)), 1);
        assertThatThrownBy(() -> new JpegDecoder(ImagePixel.of(whole.dataSet()), cut).decode(0))
                .hasMessageContaining("truncated");
    }

    @Test
    void framesThatShareAFragmentAreAllFound() throws IOException {
        ByteBuffer stream = DicomFile.read(RealData.dicom("us_ge_colour_mmode_jpegbaseline.dcm"))
                .dataSet()
                .fragments()
                .get(1);
        var three = ByteBuffer.allocate(3 * stream.remaining() + 1).order(ByteOrder.LITTLE_ENDIAN);
        three.put(stream.slice())
                .put((byte) 0)
                .put(stream.slice())
                .put(stream.slice())
                .flip();

        for (int stated : new int[] {1, 3}) {
            var frames = new Encapsulation(List.of(ByteBuffer.allocate(0), three), stated);

            assertThat(frames.count()).isEqualTo(3);
            assertThat(ByteBuffer.wrap(frames.frame(2))).isEqualTo(stream);
        }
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
}
