package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.scan.place.Side;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;
import org.sonotriage.testing.Scans;

/** What the sonographer left on the screen, through the whole pipeline. */
class AnnotatedScansTest {
    private static final int BANNER = 40;

    private static Pack pack;

    @TempDir
    Path folder;

    @BeforeAll
    static void open() throws IOException {
        pack = Pack.open(Scans.PACK, Device.CPU);
    }

    @AfterAll
    static void close() {
        pack.close();
    }

    @Test
    void anAxillaIsSkippedWhateverItShowsButItsTailIsBreast() throws IOException {
        for (Picture tissue : List.of(Scans.MASS, Scans.PLAIN)) {
            Study study = study(Scans.still(screen(tissue, "LT AXILLA").toPicture()));

            assertThat(study.priority()).isEqualTo(Priority.UNASSESSED);
            assertThat(study.impression()).isEqualTo("Not assessed: one image (annotated as axilla).");
        }
        assertThat(study(Scans.still(screen(Scans.MASS, "LT AXILLARY TAIL").toPicture()))
                        .impression())
                .startsWith("Finding 1 (left breast, axillary tail,");
    }

    @Test
    void aTagThatContradictsTheAnnotationLeavesNoSideAndSaysSo() throws IOException {
        Study study = study(
                Scans.still(screen(Scans.MASS, "RT BREAST 2:00").toPicture()).put(Tag.IMAGE_LATERALITY, "L"));

        assertThat(study.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.place().side()).isEqualTo(Side.NOT_STATED);
            assertThat(finding.sentence().text()).startsWith("Conflicting sides stated, 2 o'clock: ");
        });
        assertThat(study.toString()).doesNotContainIgnoringCase("wright");
    }

    @Test
    void whatIsMeasuredIsMarkedOrKeepsTheStudyFromBeingRoutine() throws IOException {
        Canvas screen = screen(Scans.PLAIN, "");
        assertThat(study(Scans.still(screen.toPicture())).reason()).isEqualTo("No finding was marked.");
        measure(screen);

        assertThat(study(Scans.still(screen.toPicture())))
                .satisfiesAnyOf(
                        outlined -> assertThat(outlined.findings()).isNotEmpty(),
                        unexplained -> assertThat(unexplained.reason()).contains("between calipers"));
    }

    @Test
    void aClipThatLeavesTheAxillaIsAnalysed() throws IOException {
        List<Picture> frames = Stream.of("LT AXILLA", "LT BREAST 2:00")
                .map(text -> screen(Scans.MASS, text).toPicture().grey())
                .toList();

        assertThat(study(Scans.cine(Scans.scanner(), frames)).priority()).isEqualTo(Priority.HIGH);
    }

    @Test
    void calipersOnASkippedImageAreNotForgotten() throws IOException {
        Canvas doppler = measure(screen(Scans.PLAIN, ""));
        doppler.line(List.of(new Point(100, 200), new Point(160, 200)), new Color(200, 20, 20), 30);

        for (Canvas screen : List.of(measure(screen(Scans.PLAIN, "LT AXILLA")), doppler)) {
            assertThat(study(Scans.still(screen.toPicture())).measuredInVain())
                    .singleElement()
                    .matches(image -> !image.isAnalysed());
        }
    }

    private static Canvas measure(Canvas screen) {
        for (Point at : List.of(new Point(200, 400), new Point(320, 400), new Point(260, 365), new Point(260, 435))) {
            screen.line(List.of(new Point(at.x() - 7, at.y()), new Point(at.x() + 7, at.y())), Color.WHITE, 2);
            screen.line(List.of(new Point(at.x(), at.y() - 7), new Point(at.x(), at.y() + 7)), Color.WHITE, 2);
        }
        return screen;
    }

    private Study study(DataSet image) throws IOException {
        Path file = Scans.write(image, folder.resolve(image.text(Tag.SOP_INSTANCE_UID)));
        return Study.group(
                        List.of(new Analyser(pack).analyse(file, false).orElseThrow()),
                        pack.manifest().thresholds())
                .getFirst();
    }

    private static Canvas screen(Picture tissue, String annotation) {
        var screen = new Canvas(tissue.width(), tissue.height() + 2 * BANNER);
        screen.text("WRIGHT, L.   10:30", 8, 6, 24, Color.WHITE);
        screen.draw(tissue, 0, BANNER);
        screen.text(annotation, 8, BANNER + tissue.height() + 8, 24, Color.WHITE);
        return screen;
    }
}
