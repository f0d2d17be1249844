package org.sonotriage.report.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.sonotriage.report.MarkedImages.analysed;
import static org.sonotriage.report.MarkedImages.mark;
import static org.sonotriage.report.MarkedImages.objects;
import static org.sonotriage.report.MarkedImages.only;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Mark.Sighting;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.testing.Scans;

class SegmentationTest {
    private final Scanner scanner = Scans.scanner();

    private record Outlined(String image, int frame, Mask mask) {}

    @Property(tries = 60, seed = "1")
    void theBitsReadBackAsTheMasksOnTheFramesThatTheyName(
            @ForAll @IntRange(min = 1, max = 41) int columns,
            @ForAll @IntRange(min = 1, max = 41) int rows,
            @ForAll long seed)
            throws IOException {
        var random = new Random(seed);
        var blank = new Picture(columns, rows, 1, new byte[columns * rows]);
        List<Outlined> drawn = new ArrayList<>();
        List<ImageResult> images = new ArrayList<>();
        for (int frames : List.of(1, 1, 1, 5)) {
            DataSet image = frames == 1
                    ? scanner.capture(blank, null)
                    : Scans.cine(scanner, Collections.nCopies(frames, blank));
            List<Sighting> sightings = IntStream.rangeClosed(1, frames)
                    .filter(frame -> frame == frames || random.nextBoolean())
                    .mapToObj(frame -> new Sighting(frame, speckle(blank.bounds(), random)))
                    .toList();
            sightings.forEach(
                    seen -> drawn.add(new Outlined(image.text(Tag.SOP_INSTANCE_UID), seen.frame(), seen.mask())));
            images.add(analysed(image, new Mark(frames, random.nextDouble(), null, sightings, List.of(), null, null)));
        }

        List<DataSet> segs = objects(ResultKind.SEG, images.toArray(ImageResult[]::new));

        assertThat(segs).hasSize(2);
        assertThat(segs.stream().flatMap(seg -> readBack(seg).stream())).containsExactlyInAnyOrderElementsOf(drawn);
    }

    @Test
    void eachMarkIsASegmentAndOnlyMarkedImagesAreReferenced() throws IOException {
        ImageResult first = analysed(MarkedImages.still(scanner), mark(0.9));
        ImageResult second = analysed(MarkedImages.still(scanner), mark(0.3));

        DataSet seg = only(objects(ResultKind.SEG, first, second, analysed(MarkedImages.still(scanner))));

        assertThat(seg.items(Tag.SEGMENT_SEQUENCE))
                .extracting(
                        segment -> segment.integer(Tag.SEGMENT_NUMBER, 0), segment -> segment.text(Tag.SEGMENT_LABEL))
                .containsExactly(tuple(1, "Finding 1: 90% malignancy"), tuple(2, "Finding 2: 30% malignancy"));
        assertThat(seg.items(Tag.PER_FRAME_FUNCTIONAL_GROUPS_SEQUENCE))
                .map(frame ->
                        only(frame, Tag.SEGMENT_IDENTIFICATION_SEQUENCE).integer(Tag.REFERENCED_SEGMENT_NUMBER, 0))
                .containsExactly(1, 2);
        DataSet series = only(seg, Tag.REFERENCED_SERIES_SEQUENCE);
        assertThat(series.text(Tag.SERIES_INSTANCE_UID))
                .isEqualTo(first.source().seriesUid());
        assertThat(series.items(Tag.REFERENCED_INSTANCE_SEQUENCE))
                .allMatch(image -> !image.has(Tag.REFERENCED_FRAME_NUMBER))
                .map(image -> image.text(Tag.REFERENCED_SOP_INSTANCE_UID))
                .containsExactly(
                        first.source().sopInstanceUid(), second.source().sopInstanceUid());
    }

    @Test
    void stillsOfAnotherSizeOrScaleGetASegOfTheirOwn() throws IOException {
        var small = new Picture(200, 150, 1, new byte[200 * 150]);

        assertThat(objects(
                        ResultKind.SEG,
                        analysed(MarkedImages.still(scanner), mark(0.9)),
                        analysed(scanner.capture(small, 0.1), mark(0.9)),
                        analysed(scanner.capture(small, 0.2), mark(0.9))))
                .extracting(
                        seg -> seg.integer(Tag.COLUMNS, 0),
                        seg -> only(seg, Tag.SHARED_FUNCTIONAL_GROUPS_SEQUENCE, Tag.PIXEL_MEASURES_SEQUENCE)
                                .number(Tag.PIXEL_SPACING, 0))
                .containsExactly(tuple(401, 0.1), tuple(200, 0.1), tuple(200, 0.2));
    }

    /** The last pixel is always set: it lies next to the first bit of the following frame. */
    private static Mask speckle(Box all, Random random) {
        return Mask.where(all, (x, y) -> (x == all.right() - 1 && y == all.bottom() - 1) || random.nextBoolean());
    }

    private static List<Outlined> readBack(DataSet seg) {
        int columns = seg.integer(Tag.COLUMNS, 0);
        int rows = seg.integer(Tag.ROWS, 0);
        List<DataSet> frames = seg.items(Tag.PER_FRAME_FUNCTIONAL_GROUPS_SEQUENCE);
        ByteBuffer pixels = seg.bytes(Tag.PIXEL_DATA).orElseThrow();
        BitSet bits = BitSet.valueOf(pixels);
        int used = frames.size() * rows * columns;
        assertThat(frames).hasSize(seg.integer(Tag.NUMBER_OF_FRAMES, 0));
        assertThat(bits.length()).isEqualTo(used);
        assertThat(8 * pixels.remaining() - used).as("bits of padding").isBetween(0, 15);
        return IntStream.range(0, frames.size())
                .mapToObj(i -> {
                    DataSet source = only(frames.get(i), Tag.DERIVATION_IMAGE_SEQUENCE, Tag.SOURCE_IMAGE_SEQUENCE);
                    return new Outlined(
                            source.text(Tag.REFERENCED_SOP_INSTANCE_UID),
                            source.integer(Tag.REFERENCED_FRAME_NUMBER, 1),
                            Mask.where(new Box(0, 0, columns, rows), (x, y) -> bits.get((i * rows + y) * columns + x)));
                })
                .toList();
    }
}
