package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.pixel.Frames;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;

/** Pictures encoded by other toolkits, in every form that the conformance statement lists. */
class EncodingsIT {
    private static final Picture COLOUR = Screens.BLACK.around(Scans.MASS).resize(456, 326);

    @TempDir
    static Path folder;

    @BeforeAll
    static void encode() throws IOException {
        Peers.program("dcmcjpls");
        Peers.script(
                "encode", Scans.write(Scans.still(COLOUR), folder.resolve("colour.dcm")), folder.resolve("colour"));
    }

    @Test
    void aRealPictureGetsTheSameScoreInEveryLosslessEncoding() throws IOException {
        Picture real = RealData.testFold().stream()
                .filter(image -> image.label() == Label.MALIGNANT)
                .findFirst()
                .orElseThrow()
                .picture()
                .grey();
        Peers.script("encode", Scans.write(Scans.still(real), folder.resolve("grey.dcm")), folder.resolve("grey"));
        var images = Results.analyze(folder.resolve("grey/lossless"), folder.resolve("out"))
                .images();
        assertThat(images)
                .hasSizeGreaterThan(25)
                .allMatch(image -> image.get("status").asText().equals("ANALYSED"));
        assertThat(images)
                .extracting(image -> image.get("score") + " " + image.get("lesions"))
                .containsOnly(images.get(0).get("score") + " " + images.get(0).get("lesions"));
    }

    @Test
    void losslessColourDecodesExactly() throws IOException {
        assertThat(filesIn("colour/lossless"))
                .hasSizeGreaterThan(12)
                .allSatisfy(file -> assertThat(difference(frame(file, 1), COLOUR))
                        .as("%s", file)
                        .isZero());
    }

    @Test
    void lossyColourDecodesCloselyWhateverTheTagSays() throws IOException {
        assertThat(filesIn("colour/lossy"))
                .hasSizeGreaterThan(6)
                .allSatisfy(file -> assertThat(difference(frame(file, 1), COLOUR))
                        .as("%s", file)
                        .isLessThan(3));
    }

    @Test
    void videoDecodesFrameByFrameInOrder() throws IOException {
        assertThat(filesIn("colour/video")).hasSize(5).allSatisfy(file -> {
            try (FrameSource frames = Scan.read(file).pixels().open()) {
                for (int number : new int[] {1, 2, 7, 12}) {
                    assertThat(difference(
                                    frames.read(number),
                                    PictureFiles.read(folder.resolve("colour/frames/" + number + ".png"))))
                            .as("%s frame %d", file, number)
                            .isLessThan(5);
                }
            }
        });
    }

    @Test
    void damageToAnyEncodingEndsInAFrameOrInTheDeclaredException() throws IOException {
        int refused = 0;
        for (String kind : List.of("lossless", "lossy", "video")) {
            for (Path file : filesIn("colour/" + kind)) {
                byte[] original = Files.readAllBytes(file);
                for (int seed = 0; seed < Integer.getInteger("fuzz.rounds", 25); seed++) {
                    try (var frames = new Frames(DicomFile.read(ByteBuffer.wrap(Fuzz.damage(original, seed))))) {
                        var frame = frames.read(Math.max(1, frames.held()));
                        assertThat(frame.samples())
                                .as("%s seed %d", file, seed)
                                .hasSize(frame.columns() * frame.rows() * frame.samplesPerPixel());
                    } catch (DicomException e) {
                        refused++;
                    }
                }
            }
        }
        assertThat(refused).isPositive();
    }

    private static List<Path> filesIn(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.sorted().toList();
        }
    }

    private static Picture frame(Path file, int number) throws IOException {
        try (FrameSource frames = Scan.read(file).pixels().open()) {
            return frames.read(number);
        }
    }

    private static double difference(Picture decoded, Picture expected) {
        assertThat(decoded.samples()).hasSameSizeAs(expected.samples());
        return IntStream.range(0, expected.samples().length)
                .map(i -> Math.abs((decoded.samples()[i] & 0xFF) - (expected.samples()[i] & 0xFF)))
                .average()
                .orElseThrow();
    }
}
