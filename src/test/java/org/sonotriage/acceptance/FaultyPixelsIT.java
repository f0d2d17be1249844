package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;

/** Wrong tags and faulty clips, encoded by other toolkits. A file's name says what it must give. */
class FaultyPixelsIT {
    private static final double LOSSY = 4;

    @TempDir
    static Path folder;

    @BeforeAll
    static void miswrite() throws IOException {
        Picture screen = Screens.BLACK.around(Scans.MASS).resize(224, 160);
        Peers.script("miswrite", Scans.write(Scans.still(screen), folder.resolve("clean")), folder);
    }

    @Test
    void everyCodingGivesItsPictureUnderEveryColourTag() throws IOException {
        List<String> wrong = new ArrayList<>();
        for (Path file : filesIn("tags")) {
            Scan scan = Scan.read(file);
            try (FrameSource frames = scan.pixels().open()) {
                if (scan.source().isCine() || difference(frames.read(1), expected(part(file, 0))) > LOSSY) {
                    wrong.add(file.getFileName().toString());
                }
            } catch (DicomException e) {
                wrong.add(file.getFileName() + ": " + e.getMessage());
            }
        }
        assertThat(filesIn("tags")).hasSizeGreaterThan(400);
        assertThat(wrong).isEmpty();
    }

    @Test
    void everyGoodFrameOfAClipIsReadInItsPlaceAndEveryOtherFails() throws IOException {
        assertThat(filesIn("clips")).hasSizeGreaterThan(150).allSatisfy(file -> {
            Scan scan = Scan.read(file);
            var failed = new StringBuilder();
            try (FrameSource frames = scan.pixels().open()) {
                int count = scan.holding(frames.held().orElseThrow()).source().frames();
                for (int number = 1; number <= count; number++) {
                    try {
                        assertThat(difference(
                                        frames.read(number).grey(),
                                        expected(number).grey()))
                                .as("%s frame %d", file, number)
                                .isLessThan(LOSSY);
                    } catch (DicomException e) {
                        failed.append(Integer.toHexString(number).toUpperCase(Locale.ROOT));
                    }
                }
                assertThat(count + "." + (failed.isEmpty() ? "-" : failed))
                        .isEqualTo(part(file, 0) + "." + part(file, 1));
            }
        });
    }

    @Test
    void aVideoIsAnalysedPastItsStatedFrames() throws IOException {
        var analyser = new Analyser(PackManifest.read(Scans.PACK), pane -> Candidates.of(List.of()));
        ImageResult result = analyser.analyse(folder.resolve("clips/12.-.libx264-stating-5"), true)
                .orElseThrow();
        assertThat(List.of(result.source().frames(), result.framesAnalysed(), result.framesUnstated()))
                .containsExactly(12, 12, 7);
    }

    @Test
    void theFramesCommandWritesTheGoodFramesAndNamesTheBadOne(@TempDir Path out) {
        Run.sonotriage("frames", folder.resolve("clips/6.3.jpeg-in-1-zeros"), "--out", out)
                .finish()
                .refused("frame 3", "wrote 5 of 6");
        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder("0001.png", "0002.png", "0004.png", "0005.png", "0006.png");
    }

    private static List<Path> filesIn(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.sorted().toList();
        }
    }

    private static String part(Path file, int index) {
        return file.getFileName().toString().split("\\.", -1)[index];
    }

    private static Picture expected(Object name) throws IOException {
        return PictureFiles.read(folder.resolve("expected/" + name + ".png"));
    }

    private static double difference(Picture decoded, Picture expected) {
        int width = expected.width();
        return IntStream.range(0, 3 * width * expected.height())
                .map(i -> Math.abs(decoded.at(i / 3 % width, i / 3 / width, i % 3)
                        - expected.at(i / 3 % width, i / 3 / width, i % 3)))
                .average()
                .orElseThrow();
    }
}
