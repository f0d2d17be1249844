package org.sonotriage.report.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sonotriage.report.MarkedImages.analysed;
import static org.sonotriage.report.MarkedImages.mark;
import static org.sonotriage.report.MarkedImages.objects;
import static org.sonotriage.report.MarkedImages.only;
import static org.sonotriage.report.MarkedImages.study;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.report.MarkColour;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.testing.Scans;

class SecondaryCaptureTest {
    private final Scanner scanner = Scans.scanner();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"0.9, HIGH", "0.3, MEDIUM", "0.05, LOW"})
    void aMarkIsDrawnInTheColourOfItsLevelAlone(double probability, MarkColour level) throws IOException {
        for (ResultKind kind : List.of(ResultKind.IMAGE_CAPTURES, ResultKind.SUMMARY_CAPTURE)) {
            DataSet capture = only(objects(kind, marked(probability)));

            assertThat(capture.text(Tag.BURNED_IN_ANNOTATION)).isEqualTo("YES");
            assertThat(coloursIn(capture)).as(kind.word()).containsExactly(level);
        }
    }

    @Test
    void eachMarkedImageIsCapturedInOneSeries() throws IOException {
        List<DataSet> captures =
                objects(ResultKind.IMAGE_CAPTURES, marked(0.9), analysed(MarkedImages.still(scanner)), marked(0.3));

        assertThat(captures)
                .map(capture -> capture.integer(Tag.INSTANCE_NUMBER, 0))
                .containsExactly(1, 2);
        assertThat(captures.get(1).text(Tag.SERIES_INSTANCE_UID))
                .isEqualTo(captures.get(0).text(Tag.SERIES_INSTANCE_UID));
    }

    @Test
    void aFullSummaryLeavesOutTheLeastSuspicious() throws IOException {
        DataSet summary = only(
                objects(ResultKind.SUMMARY_CAPTURE, marked(0.05), marked(0.3), marked(0.3), marked(0.3), marked(0.9)));

        assertThat(coloursIn(summary)).containsExactly(MarkColour.HIGH, MarkColour.MEDIUM);
    }

    @Test
    void theSummaryOfAnyExaminationFitsOneScreen() throws IOException {
        for (int findings : List.of(1, 2, 3, 30)) {
            var images = new ImageResult[findings];
            for (int i = 0; i < findings; i++) {
                images[i] = marked(0.9);
            }
            DataSet summary = only(objects(ResultKind.SUMMARY_CAPTURE, images));

            assertThat(summary.integer(Tag.COLUMNS, 0)).isLessThanOrEqualTo(1920);
            assertThat(summary.integer(Tag.ROWS, 0)).isLessThanOrEqualTo(1080);
        }
    }

    @Test
    void aCaptureThatCannotBeDrawnIsToldOfAndCostsNoOtherObject() throws IOException {
        ImageResult lost = marked(0.9);
        Files.delete(Path.of(lost.file()));
        List<ResultKind> built = new ArrayList<>();
        List<ResultKind> failed = new ArrayList<>();

        MarkedImages.revision(study(lost), 1)
                .build(
                        Set.of(ResultKind.SR, ResultKind.SUMMARY_CAPTURE, ResultKind.SEG),
                        (kind, object) -> built.add(kind),
                        (kind, why) -> failed.add(kind));

        assertThat(built).containsExactly(ResultKind.SEG, ResultKind.SR);
        assertThat(failed).containsExactly(ResultKind.SUMMARY_CAPTURE);
    }

    private ImageResult marked(double probability) throws IOException {
        return analysed(folder, MarkedImages.still(scanner), mark(probability));
    }

    private static List<MarkColour> coloursIn(DataSet capture) {
        ByteBuffer rgb = capture.bytes(Tag.PIXEL_DATA).orElseThrow().slice();
        int pixels = capture.integer(Tag.ROWS, 0) * capture.integer(Tag.COLUMNS, 0);
        assertThat(rgb.remaining() - 3 * pixels).as("bytes of padding").isBetween(0, 1);
        return Stream.of(MarkColour.values())
                .filter(level -> IntStream.range(0, pixels)
                        .anyMatch(i -> (rgb.get(3 * i) & 0xFF) == level.colour().getRed()
                                && (rgb.get(3 * i + 1) & 0xFF) == level.colour().getGreen()
                                && (rgb.get(3 * i + 2) & 0xFF) == level.colour().getBlue()))
                .toList();
    }
}
