package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.DemoStudy;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.Ohif;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** The main job with real parts: DCMTK sends, Orthanc receives, OHIF shows. Screenshots go to target/screenshots. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ViewerIT {
    private final List<AutoCloseable> running = new ArrayList<>();
    private Path folder;
    private Orthanc pacs;
    private Served service;
    private Ohif viewer;

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        pacs = new Orthanc(folder.resolve("pacs"));
        running.add(pacs);
        viewer = new Ohif(pacs);
        running.add(viewer);
        service = Served.in(folder.resolve("data"), "--pacs", pacs.address());
        running.add(service);
    }

    @AfterAll
    void stop() throws Exception {
        Collections.reverse(running);
        for (AutoCloseable each : running) {
            each.close();
        }
    }

    @Test
    void aRealCancerInASeriesOfMixedSizesIsOutlinedAndMeasuredOnTheRightImage() throws IOException {
        List<LabelledImage> fold = RealData.testFold();
        LabelledImage normal = fold.stream()
                .filter(image -> image.label() == Label.NORMAL)
                .findFirst()
                .orElseThrow();
        LabelledImage cancer = fold.stream()
                .filter(image -> image.label() == Label.MALIGNANT && image.spacingMm() != null)
                // The first is a miss that the model card names, and the second lies under OHIF's play bar.
                .skip(2)
                .findFirst()
                .orElseThrow();
        Scanner scanner = Scans.scanner();
        Picture picture = cancer.picture().grey();
        DataSet first = scanner.capture(normal.picture(), 0.07);
        DataSet second = scanner.capture(picture, cancer.spacingMm());
        List<DataSet> study = examine(scanner, first, second, scanner.capture(Scans.PLAIN, Phantom.SPACING_MM));

        DataSet seg = study.stream()
                .filter(object -> object.has(Tag.SEGMENT_SEQUENCE) && object.integer(Tag.COLUMNS, 0) == picture.width())
                .findFirst()
                .orElseThrow();
        assertThat(maskOf(seg).dice(cancer.outlines().get(0))).isGreaterThan(0.6);
        assertSegIsDrawn("real-seg", seg, picture);

        DataSet report = only(study, "SR");
        assertThat(report.text(Tag.SERIES_DESCRIPTION)).matches("Research AI: (HIGH|MEDIUM) priority, analysed 3 of 3");
        viewer.open(scanner.studyUid(), report.text(Tag.SERIES_INSTANCE_UID));
        assertOutlineAndAxesAreDrawn(maskOf(seg), picture);
        assertThat(viewer.locator("[data-cy=yes-hydrate-btn]").count())
                .as("an offer to track the axes as some other shape")
                .isZero();
    }

    private void assertOutlineAndAxesAreDrawn(Mask mask, Picture picture) {
        Mask.PixelTest lesion = mask.lookup();
        await().pollInSameThread().ignoreExceptions().atMost(Run.PATIENCE).untilAsserted(() -> {
            Picture shown = viewer.shown("real-sr", picture.width(), picture.height());
            Mask ink = coloured(shown);
            assertThat(differenceOutside(ink, shown, picture))
                    .as("the right image")
                    .isLessThan(12);
            Mask border = Mask.where(picture.bounds(), (x, y) -> lesion.test(x, y) && !lesion.test(x + 1, y));
            assertThat(ink.containment(border)).as("the outline").isGreaterThan(0.5);
            Mask core = Mask.where(
                    picture.bounds(),
                    (x, y) -> lesion.test(x - 8, y)
                            && lesion.test(x + 8, y)
                            && lesion.test(x, y - 8)
                            && lesion.test(x, y + 8));
            assertThat(ink.overlap(core))
                    .as("the axes")
                    .isGreaterThan(core.bounds().width());
        });
    }

    @Test
    void aFindingInTwoPlanesShowsItsWordsAndNoBareCode() throws IOException {
        DemoStudy twoPlanes = DemoStudy.simulated().getLast();
        List<DataSet> study = examine(twoPlanes.uid(), twoPlanes.images());

        viewer.open(twoPlanes.uid(), only(study, "SR").text(Tag.SERIES_INSTANCE_UID));
        viewer.locator("svg text:has-text('Finding 1, right breast, 2 o')")
                .first()
                .waitFor();
        viewer.screenshot("two-planes-sr");
        assertThat(String.join(" ", viewer.locator("svg.svg-layer text").allTextContents()))
                .contains("5 cm from the nipple", "irregular")
                .doesNotContainPattern("\\d{6}");
    }

    @Test
    void anUncalibratedImageShowsItsSeg() throws IOException {
        Scanner scanner = Scans.scanner();
        Picture odd = Scans.MASS.crop(new Box(0, 0, 557, 437));
        assertSegIsDrawn(
                "uncalibrated-seg",
                only(
                        examine(
                                scanner,
                                scanner.capture(Scans.PLAIN.crop(odd.bounds()), null),
                                scanner.capture(odd, null)),
                        "SEG"),
                odd);
    }

    @Test
    void theSegOfACineLandsOnTheOneFrameThatShowsTheLesion() throws IOException {
        Scanner scanner = Scans.scanner();
        List<Picture> frames = new ArrayList<>(Collections.nCopies(9, Scans.PLAIN));
        frames.set(4, Scans.MASS);
        assertSegIsDrawn("cine-seg", only(examine(scanner, Scans.cine(scanner, frames)), "SEG"), Scans.MASS);
    }

    @Test
    void aReportWithNoFindingOpensAndSaysSo() throws IOException {
        Scanner scanner = Scans.scanner();
        List<DataSet> study = examine(scanner, scanner.capture(Scans.PLAIN, Phantom.SPACING_MM));
        assertThat(study).extracting(object -> object.text(Tag.MODALITY)).containsExactlyInAnyOrder("US", "SR");
        viewer.open(scanner.studyUid(), only(study, "SR").text(Tag.SERIES_INSTANCE_UID));
        viewer.locator("text=No finding was marked").first().waitFor();
        viewer.screenshot("no-finding-sr");
        assertThat(viewer.locator("body").innerText())
                .contains("analysed 1 of 1")
                .doesNotContain("Something went wrong");
    }

    /** As a scanner does: to the PACS, and to us. */
    private List<DataSet> examine(Scanner scanner, DataSet... images) throws IOException {
        return examine(scanner.studyUid(), List.of(images));
    }

    private List<DataSet> examine(String studyUid, List<DataSet> images) throws IOException {
        Path sent = folder.resolve(studyUid);
        for (DataSet image : images) {
            Scans.write(image, sent.resolve(image.text(Tag.INSTANCE_NUMBER) + ".dcm"));
        }
        Run.of(Peers.program("storescu"), "-aec", "ORTHANC", "127.0.0.1", pacs.dicomPort, "--scan-directories", sent)
                .finish()
                .succeeded();
        service.storescu("--scan-directories", sent).succeeded();
        return pacs.awaitResults(studyUid);
    }

    private void assertSegIsDrawn(String name, DataSet seg, Picture source) {
        viewer.open(seg.text(Tag.STUDY_INSTANCE_UID), seg.text(Tag.SERIES_INSTANCE_UID));
        viewer.hydrate();
        await().pollInSameThread().ignoreExceptions().atMost(Run.PATIENCE).untilAsserted(() -> {
            Picture shown = viewer.shown(name, source.width(), source.height());
            Mask drawn = coloured(shown).solid();
            assertThat(drawn.dice(maskOf(seg))).as("the mask").isGreaterThan(0.93);
            assertThat(differenceOutside(drawn, shown, source))
                    .as("the right image")
                    .isLessThan(12);
        });
    }

    private static DataSet only(List<DataSet> study, String modality) {
        List<DataSet> objects = study.stream()
                .filter(object -> object.text(Tag.MODALITY).equals(modality))
                .toList();
        assertThat(objects).hasSize(1);
        return objects.get(0);
    }

    private static Mask maskOf(DataSet seg) {
        int columns = seg.integer(Tag.COLUMNS, 0);
        BitSet bits = BitSet.valueOf(seg.bytes(Tag.PIXEL_DATA).orElseThrow());
        return Mask.where(new Box(0, 0, columns, seg.integer(Tag.ROWS, 0)), (x, y) -> bits.get(y * columns + x));
    }

    private static Mask coloured(Picture shown) {
        return Mask.where(
                shown.bounds(),
                (x, y) -> Math.abs(shown.at(x, y, 0) - shown.at(x, y, 2))
                                + Math.abs(shown.at(x, y, 1) - shown.at(x, y, 2))
                        > 16);
    }

    /** In grey levels, on average. */
    private static double differenceOutside(Mask ink, Picture shown, Picture source) {
        Picture seen = shown.grey();
        Mask.PixelTest inked = ink.lookup();
        return IntStream.range(0, source.samples().length)
                .filter(i -> !inked.test(i % source.width(), i / source.width()))
                .map(i -> Math.abs((seen.samples()[i] & 0xFF) - (source.samples()[i] & 0xFF)))
                .average()
                .orElseThrow();
    }
}
