package org.sonotriage.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sonotriage.report.MarkedImages.placed;
import static org.sonotriage.report.MarkedImages.study;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Look;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.analysis.Traits;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.demo.Scanner;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.inference.StudyCalibration;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Spacing;
import org.sonotriage.scan.place.Place;
import org.sonotriage.scan.place.Side;
import org.sonotriage.testing.Scans;

class FindingTest {
    private static final Box SHALLOW = new Box(100, 20, 240, 110);
    private static final Box DEEP = new Box(100, 180, 220, 270);
    private static final Look DARK_ABOVE = new Look("10".repeat(72) + "c0".repeat(72));
    private static final Look DARK_BELOW = new Look("c0".repeat(72) + "10".repeat(72));

    private final Scanner scanner = Scans.scanner();

    @Test
    void twoPlanesAreOneFindingWithThreeDimensionsAndTheWordsOfItsWorstView() throws IOException {
        Study study = study(
                placed(
                        scanner,
                        "RT 2:00 5 CMFN RAD",
                        mark(SHALLOW, 0.4, 1, DARK_ABOVE, Term.OVAL, Term.PARALLEL, Term.SHADOWING)),
                placed(
                        scanner,
                        "RT 2:00 5 CMFN ARAD",
                        mark(new Box(100, 90, 220, 180), 0.93, 1, DARK_BELOW, Term.IRREGULAR, Term.NOT_PARALLEL)));

        assertThat(study.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.probabilityOfMalignancy()).isEqualTo(0.93);
            assertThat(finding.sentence().text())
                    .isEqualTo("Right breast, 2 o'clock, 5 cm from the nipple:"
                            + " irregular, non-parallel mass with posterior shadowing, 14 x 12 x 9 mm.");
        });
        assertThat(study.reason()).isEqualTo("One finding is suspicious (probability of malignancy 93%).");
    }

    @ParameterizedTest
    @CsvSource({
        "RT 2:00 5 CMFN, RT 2:00 5 CMFN, 1",
        "RT 12:30, RT 1:00, 1",
        "'', '', 1",
        "RT 2:00, LT 2:00, 2",
        "RT, '', 2",
        "RT 2:00, RT 4:00, 2",
        "RT 2:00 2 CMFN, RT 2:00 5 CMFN, 2"
    })
    void marksThatLookAlikeAreJoinedUnlessTheirPlacesForbidIt(String one, String other, int findings)
            throws IOException {
        Mark mark = mark(SHALLOW, 0.5, 1, DARK_ABOVE);

        assertThat(study(placed(scanner, one, mark), placed(scanner, other, mark))
                        .findings())
                .hasSize(findings);
    }

    @Test
    void marksWithNoPlaceThatLookDifferentStayApart() throws IOException {
        assertThat(study(
                                placed(scanner, "", mark(SHALLOW, 0.5, 1, DARK_ABOVE)),
                                placed(scanner, "", mark(SHALLOW, 0.5, 1, DARK_BELOW)))
                        .findings())
                .hasSize(2);
    }

    @Test
    void twoLesionsAtOneClockPositionKeepTheirOwnPlanes() throws IOException {
        Study study = study(
                placed(scanner, "RT 2:00 RAD", mark(SHALLOW, 0.1, 1, DARK_ABOVE)),
                placed(scanner, "RT 2:00 ARAD", mark(SHALLOW, 0.1, 1, DARK_BELOW)),
                placed(scanner, "RT 2:00 RAD", mark(DEEP, 0.9, 1, DARK_ABOVE)),
                placed(scanner, "RT 2:00 ARAD", mark(DEEP, 0.8, 1, DARK_BELOW)));

        assertThat(study.findings())
                .map(finding ->
                        finding.views().stream().map(NumberedMark::number).toList())
                .containsExactly(List.of(3, 4), List.of(1, 2));
    }

    @Test
    void twoPlanesOfAnotherDepthOrHeightAreTwoLesions() throws IOException {
        for (Box other : List.of(DEEP, new Box(100, 40, 150, 80))) {
            assertThat(study(
                                    placed(scanner, "RT 2:00 RAD", mark(SHALLOW, 0.9, 1, DARK_ABOVE)),
                                    placed(scanner, "RT 2:00 ARAD", mark(other, 0.1, 1, DARK_BELOW)))
                            .findings())
                    .hasSize(2);
        }
    }

    @Test
    void aTallMassKeepsItsDepthAndAViewWithNoPlaneTakesNoDimensionAway() throws IOException {
        Finding finding = study(
                        placed(
                                scanner,
                                "RT 2:00 RAD",
                                mark(new Box(100, 20, 190, 160), 0.9, 1, DARK_ABOVE, Term.PARALLEL)),
                        placed(
                                scanner,
                                "RT 2:00 ARAD",
                                mark(new Box(100, 20, 170, 150), 0.8, 1, DARK_ABOVE, Term.NOT_PARALLEL)),
                        placed(scanner, "RT 2:00", mark(new Box(100, 20, 300, 160), 0.7, 1, DARK_ABOVE)))
                .findings()
                .getFirst();

        assertThat(finding.views()).hasSize(3);
        assertThat(finding.size().millimetres()).map(Math::round).containsExactly(9L, 7L, 14L);
        assertThat(finding.sentence().text()).endsWith("non-parallel mass, 14 x 9 x 7 mm.");
    }

    @Test
    void aSideThatMayBeOnlyTheHeadersDoesNotCountOnceAnotherImageContradictsItsHeader() throws IOException {
        ImageResult plain = placed(scanner, "");
        Place disputed = Place.on(Side.LEFT).joinedWith(Place.on(Side.RIGHT));
        Study study = study(
                placed(scanner, "LT", mark(SHALLOW, 0.9, 1, DARK_ABOVE)),
                new ImageResult(
                        plain.file(),
                        plain.source().at(disputed),
                        plain.kind(),
                        plain.status(),
                        null,
                        0.0,
                        1,
                        List.of(),
                        plain.likeness(),
                        false));

        assertThat(study.findings().getFirst().sentence().text()).startsWith("Conflicting sides stated: ");
    }

    @Test
    void aSecondPlaneLiftsTheDoubtThatItIsALesionAndNoMore() throws IOException {
        ImageResult doubted = placed(scanner, "RT 2:00 RAD", mark(SHALLOW, 0.4, 0.5, DARK_ABOVE));
        Study confirmed = study(doubted, placed(scanner, "RT 2:00 ARAD", mark(SHALLOW, 0.3, 1, DARK_ABOVE)));
        Study repeated = study(doubted, placed(scanner, "RT 2:00 RAD", mark(SHALLOW, 0.3, 1, DARK_ABOVE)));

        assertThat(confirmed.findings().getFirst().probabilityOfMalignancy()).isEqualTo(0.8);
        assertThat(confirmed.priority()).isEqualTo(Priority.HIGH);
        assertThat(repeated.findings().getFirst().probabilityOfMalignancy()).isEqualTo(0.4);
        assertThat(repeated.priority()).isEqualTo(Priority.MEDIUM);
    }

    @Test
    void theImpressionRunsFromTheWorstFindingToWhatWasNotAssessed() throws IOException {
        Study study = study(
                placed(scanner, "LT 9:00", mark(SHALLOW, 0.05, 1, DARK_ABOVE)),
                placed(scanner, "RT 3:30", mark(SHALLOW, 0.9, 1, DARK_ABOVE)),
                placed(scanner, "").instead(ImageResult.Status.SKIPPED, Eligibility.Kind.BREAST, "annotated as axilla"),
                MarkedImages.failed(MarkedImages.still(scanner)));

        assertThat(study.impression())
                .isEqualTo(
                        "Finding 1 (right breast, 3:30, 14 x 9 mm) is suspicious: probability of malignancy 90%. One other finding of low probability, which does not rule out cancer."
                                + " Not assessed: one image (annotated as axilla); one image (could not be analysed).");
    }

    @Test
    void calipersOnNothingThatWasOutlinedKeepAStudyFromBeingRoutine() throws IOException {
        ImageResult plain = placed(scanner, "");
        Study study = study(new ImageResult(
                plain.file(),
                plain.source(),
                plain.kind(),
                plain.status(),
                null,
                0.0,
                1,
                List.of(),
                plain.likeness(),
                false,
                List.of(),
                0,
                true));

        assertThat(study.priority()).isEqualTo(Priority.UNASSESSED);
        assertThat(study.reason()).endsWith("in full: a mass between calipers could not be outlined.");
        assertThat(study.impression()).endsWith("Not assessed: a mass between calipers on one image.");
    }

    @Test
    void aFaintFindingInALongStudyIsRoutineAndTheReasonNamesIt() throws IOException {
        List<ImageResult> images = Stream.concat(
                        Stream.of(placed(scanner, "", mark(SHALLOW, 0.25, 1, DARK_ABOVE))),
                        Stream.generate(() -> placed(scanner, "")).limit(19))
                .toList();
        Study study = Study.of(
                "1", images, new Thresholds(0.1, 0.5, 0.2, 0.7).forStudies(new StudyCalibration(1, -1, List.of())));

        assertThat(study.priority()).isEqualTo(Priority.ROUTINE);
        assertThat(study.reason())
                .isEqualTo(
                        "A finding may be a cancer (probability of malignancy 25%), but not enough for a raised priority among 20 images.");
    }

    @Property(tries = 200)
    void joiningLosesNoMarkCrossesNoSideAndDilutesNothing(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        Study study = study(Stream.generate(() -> placed(
                        scanner,
                        any(random, "RT ", "LT ", "")
                                + any(random, "2:00 ", "3:00 ", "")
                                + any(random, "RAD", "ARAD", ""),
                        Stream.generate(() -> mark(
                                        any(random, SHALLOW, DEEP),
                                        random.nextInt(100) / 200.0,
                                        any(random, 0.5, 1.0),
                                        any(random, DARK_ABOVE, DARK_BELOW)))
                                .limit(random.nextInt(3))
                                .toArray(Mark[]::new)))
                .limit(1 + random.nextInt(8))
                .toArray(ImageResult[]::new));

        assertThat(study.findings()).flatMap(Finding::views).containsExactlyInAnyOrderElementsOf(study.marks());
        assertThat(study.findings())
                .map(finding -> -finding.probabilityOfMalignancy())
                .isSorted();
        for (Finding finding : study.findings()) {
            assertThat(finding.views())
                    .allMatch(view -> view.probabilityOfMalignancy() <= finding.probabilityOfMalignancy());
            assertThat(finding.views()).map(view -> view.image().file()).doesNotHaveDuplicates();
            List<Side> sides =
                    finding.views().stream().map(view -> view.source().side()).toList();
            assertThat(sides).containsOnly(finding.place().side());
        }
    }

    @SafeVarargs
    private static <T> T any(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** An oval in the box. */
    private static Mark mark(Box box, double probability, double trust, Look look, Term... terms) {
        Mask mask = Mask.where(
                box,
                (x, y) -> Math.hypot(
                                (x + 0.5 - box.left()) / box.width() - 0.5, (y + 0.5 - box.top()) / box.height() - 0.5)
                        < 0.5);
        Measurements size = Measurements.of(mask, new Spacing(MarkedImages.SPACING_MM, MarkedImages.SPACING_MM));
        return new Mark(
                1,
                probability,
                size,
                List.of(new Mark.Sighting(1, mask)),
                List.of(terms),
                null,
                new Traits(0, look, trust));
    }
}
