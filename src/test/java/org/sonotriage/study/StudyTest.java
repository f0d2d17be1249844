package org.sonotriage.study;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.analysis.Likeness;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Point;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.scan.Eligibility.Kind;
import org.sonotriage.scan.Source;
import org.sonotriage.testing.Scans;

class StudyTest {
    private static final Thresholds THRESHOLDS = new Thresholds(0.1, 0.5, 0.2, 0.7);

    @Property(seed = "13")
    void onlyAStudyWithNoFailureAndNoRaisedScoreIsRoutine(@ForAll long seed) {
        var random = new Random(seed);
        List<ImageResult> images = new ArrayList<>();
        for (int i = random.nextInt(5); i >= 0; i--) {
            images.add(image(
                    "1." + i,
                    Kind.BREAST,
                    List.of(Status.values()).get(random.nextInt(3)),
                    Math.pow(random.nextDouble(), 3)));
        }
        double score = images.stream()
                .filter(ImageResult::isAnalysed)
                .mapToDouble(ImageResult::score)
                .max()
                .orElse(-1);
        boolean complete = score >= 0 && images.stream().noneMatch(image -> image.status() == Status.FAILED);
        assertThat(Study.of("1", images, THRESHOLDS).priority())
                .isIn(
                        score >= 0.2
                                ? List.of(Priority.HIGH, Priority.MEDIUM)
                                : List.of(complete ? Priority.ROUTINE : Priority.UNASSESSED));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.75     | 0  | HIGH    | One finding is suspicious (probability of malignancy 75%).
            0.8 0.85 | 18 | HIGH    | 2 findings are suspicious (probability of malignancy up to 85%).
            0.75     | 19 | MEDIUM  | One finding is suspicious (probability of malignancy 75%), but not enough for HIGH among 20 images.
            0.3      | 19 | MEDIUM  | A finding may be a cancer (probability of malignancy 30%).
            0.1      | 19 | ROUTINE | No finding was marked.
            """)
    void eachPriorityCarriesItsReason(String scores, int normals, Priority priority, String reason) {
        List<ImageResult> images = new ArrayList<>();
        for (String score : (scores + " 0".repeat(normals)).split(" ", -1)) {
            double value = Double.parseDouble(score);
            images.add(
                    value >= THRESHOLDS.medium()
                            ? MarkedImages.analysed(MarkedImages.still(Scans.scanner()), MarkedImages.mark(value))
                            : image("1." + images.size(), Kind.BREAST, Status.ANALYSED, value));
        }
        Study study = Study.of("1", images, THRESHOLDS);
        assertThat(study.priority()).isEqualTo(priority);
        assertThat(study.reason()).isEqualTo(reason);
    }

    @Test
    void anUnassessedStudySaysWhatIsMissing() {
        ImageResult quiet = image("1.1", Kind.BREAST, Status.ANALYSED, 0);
        ImageResult failed = image("1.2", Kind.BREAST, Status.FAILED, 0);
        assertThat(Study.of("1", List.of(failed), THRESHOLDS).reason()).endsWith("no image was analysed.");
        assertThat(Study.of("1", List.of(quiet, failed), THRESHOLDS).reason())
                .endsWith("one image could not be analysed.");
        assertThat(Study.of("1", List.of(quiet), THRESHOLDS)
                        .inConflict(Study.ANOTHER_PATIENT)
                        .reason())
                .contains("name another patient");
    }

    @Test
    void anUnfamiliarImageKeepsItsScoreAndKeepsTheStudyFromBeingRoutine() {
        ImageResult quiet = image("1.1", Kind.BREAST, Status.ANALYSED, 0);
        Study study = Study.of("1", List.of(quiet, unfamiliar(0.1)), THRESHOLDS);
        assertThat(study.priority()).isEqualTo(Priority.UNASSESSED);
        assertThat(study.score()).contains(0.1);
        assertThat(study.reason()).endsWith("one image is unlike those that the model learned from.");
        assertThat(Study.of("1", List.of(quiet, unfamiliar(0.9)), THRESHOLDS))
                .matches(raised -> raised.priority() == Priority.HIGH)
                .extracting(Study::reason)
                .asString()
                .endsWith("90%); one image is unlike those that the model learned from.");
    }

    @Test
    void aRepeatNeitherConfirmsNorDilutes() {
        List<ImageResult> frozen = new ArrayList<>(List.of(still("1.0", 0.85, 0)));
        List<ImageResult> moved = new ArrayList<>(frozen);
        for (int i = 1; i < 20; i++) {
            frozen.add(still("1." + i, 0, 5));
            moved.add(still("1." + i, 0, 5 * i));
        }
        assertThat(Study.of("1", frozen, THRESHOLDS).priority()).isEqualTo(Priority.HIGH);

        moved.add(still("2.1", 0.85, 0));
        assertThat(Study.of("1", moved, THRESHOLDS).priority()).isEqualTo(Priority.MEDIUM);
        moved.add(still("2.2", 0.85, 130));
        assertThat(Study.of("1", moved, THRESHOLDS).priority()).isEqualTo(Priority.HIGH);
    }

    @Test
    void withoutEvidenceOfABreastAStudyIsNotApplicable() {
        Study study = Study.of(
                "1",
                List.of(
                        image("1.1", Kind.ULTRASOUND, Status.SKIPPED, 0),
                        image("1.2", Kind.NOT_ULTRASOUND, Status.SKIPPED, 0)),
                THRESHOLDS);
        assertThat(study.priority()).isEqualTo(Priority.NOT_APPLICABLE);
        assertThat(study.tally()).isEqualTo("analysed 0 of 1");
        assertThat(study.reason()).isEqualTo("This study was left out: why.");
    }

    @Test
    void anIntactResendStandsForADamagedCopy() {
        Study study = Study.of(
                "1",
                List.of(image("1.1", Kind.BREAST, Status.FAILED, 0), image("1.1", Kind.BREAST, Status.ANALYSED, 0.1)),
                THRESHOLDS);
        assertThat(study.priority()).isEqualTo(Priority.ROUTINE);
        assertThat(study.tally()).isEqualTo("analysed 1 of 1");
    }

    @Test
    void aFrozenPictureSavedAgainWithCalipersCountsOnceAndAMovedProbeDoesNot(@TempDir Path folder) throws IOException {
        var measured = new Canvas(560, 440);
        measured.draw(Scans.CYST, 0, 0);
        measured.line(List.of(new Point(200, 170), new Point(350, 180)), Color.WHITE, 1);
        measured.text("D1 1.15cm", 440, 410, 18, Color.WHITE);
        Scanner scanner = Scans.scanner();
        Study study = analysed(
                folder,
                scanner.capture(Scans.CYST, 0.08),
                scanner.capture(measured.toPicture(), 0.08),
                scanner.capture(Scans.CYST.crop(new Box(0, 6, 560, 440)).resize(560, 440), 0.08));
        assertThat(study.marks())
                .hasSize(2)
                .extracting(NumberedMark::place)
                .contains("series 1 image 3, side not stated");
        assertThat(study.tally()).isEqualTo("analysed 3 of 3");
    }

    @Test
    void aHeaderThatBreaksOffMayHaveSaidBreast(@TempDir Path folder) throws IOException {
        DataSet image = Scans.still(Scans.PLAIN).put(Tag.STUDY_DESCRIPTION, "").put(Tag.SERIES_DESCRIPTION, "");
        String file = new String(DicomFile.of(image).toBytes(), ISO_8859_1);
        String bodyPart = "\030\0\025\0CS";
        Path damaged =
                Files.writeString(folder.resolve("damaged.dcm"), file.replace(bodyPart, "x".repeat(40)), ISO_8859_1);
        Path thyroid =
                Scans.truncate(Scans.write(image.put(Tag.BODY_PART_EXAMINED, "THYROID"), folder.resolve("cut.dcm")));

        try (Pack pack = Pack.open(Scans.PACK, Device.CPU)) {
            Function<Path, Study> study = path -> Study.group(
                            new Analyser(pack).analyse(path, false).stream().toList(), THRESHOLDS)
                    .get(0);

            assertThat(study.apply(damaged).uid()).isEqualTo(image.text(Tag.STUDY_INSTANCE_UID));
            assertThat(study.apply(damaged).priority()).isEqualTo(Priority.UNASSESSED);
            assertThat(study.apply(thyroid).priority()).isEqualTo(Priority.NOT_APPLICABLE);
        }
    }

    @Test
    void anotherPictureUnderTheSameUidIsReportedAndNotHidden(@TempDir Path folder) throws IOException {
        Scanner scanner = Scans.scanner();
        DataSet first = scanner.capture(Scans.PLAIN, 0.08);
        Study study = analysed(folder, first, scanner.capture(Scans.MASS, 0.08).copy(first, Tag.SOP_INSTANCE_UID));
        assertThat(study.priority()).isEqualTo(Priority.HIGH);
        assertThat(study.marks()).singleElement().matches(mark -> !mark.canBeReferenced());
        assertThat(study.conflicts()).singleElement().asString().contains("same SOP Instance UID");
    }

    private static Study analysed(Path folder, DataSet... images) throws IOException {
        try (Pack pack = Pack.open(Scans.PACK, Device.CPU)) {
            List<ImageResult> results = new ArrayList<>();
            for (DataSet image : images) {
                results.add(new Analyser(pack)
                        .analyse(Scans.write(image, folder.resolve(results.size() + ".dcm")), false)
                        .orElseThrow());
            }
            return Study.group(results, pack.manifest().thresholds()).get(0);
        }
    }

    private static ImageResult unfamiliar(double score) {
        return new ImageResult(
                "",
                still("1.9", 0, 0).source(),
                Kind.BREAST,
                Status.ANALYSED,
                null,
                score,
                1,
                List.of(),
                Likeness.UNKNOWN,
                true);
    }

    private static ImageResult still(String uid, double score, int grey) {
        return image(uid, Kind.BREAST, Status.ANALYSED, score, new Likeness("%02x".formatted(10 + grey)));
    }

    private static ImageResult image(String uid, Kind kind, Status status, double score) {
        return image(uid, kind, status, score, Likeness.UNKNOWN);
    }

    private static ImageResult image(String uid, Kind kind, Status status, double score, Likeness likeness) {
        Source source = Source.of(new DataSet().put(Tag.STUDY_INSTANCE_UID, "1").put(Tag.SOP_INSTANCE_UID, uid));
        boolean analysed = status == Status.ANALYSED;
        return new ImageResult(
                uid,
                source,
                kind,
                status,
                analysed ? null : "why",
                analysed ? score : null,
                1,
                List.of(),
                likeness,
                false);
    }
}
