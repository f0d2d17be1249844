package org.sonotriage.evaluation.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;

class AgreementTest {
    private static final Mask TRUTH = box(10, 10, 50, 30);

    @Test
    void agreementAndItsYardstickAreOnTheLesionsThatBothDescribe() {
        List<Outcome> outcomes = List.of(
                described(Term.OVAL, Term.OVAL),
                described(Term.OVAL, Term.OVAL),
                described(Term.IRREGULAR, Term.IRREGULAR),
                described(Term.ROUND, Term.OVAL),
                described(Term.OVAL, Term.SHADOWING),
                outcome(Match.MISSED));
        assertThat(Agreement.of(outcomes)).containsOnlyKeys("shape");
        assertThat(Agreement.of(outcomes).get("shape"))
                .extracting(Agreement::lesions, each -> each.agreement().value(), Agreement::commonest)
                .containsExactly(4, 0.75, 0.5);
    }

    @Test
    void theMarkThatOutlinesTheLesionIsComparedAndAMissIsAFullError() {
        Match match = match(box(100, 100, 300, 300), box(10, 10, 70, 40));
        assertThat(match.longAxisError()).isBetween(0.49, 0.52);
        assertThat(match.read()).containsExactly(Term.PARALLEL);
        assertThat(match(box(100, 100, 140, 120))).isEqualTo(Match.MISSED);
        assertThat(Figure.LONG_AXIS_ERROR.of(
                        Stream.of(match(TRUTH), match, Match.MISSED)
                                .map(AgreementTest::outcome)
                                .toList(),
                        null))
                .isEqualTo(match.longAxisError());
    }

    @Test
    void eachLesionNeedsAMarkOfItsOwn() {
        Mask second = box(60, 10, 100, 30);
        Mask both = box(10, 10, 100, 30);
        List<Mask> lesions = List.of(TRUTH, second);

        assertThat(Coverage.of(lesions, List.of(both))).isEqualTo(new Coverage(2, 1));
        assertThat(Coverage.of(lesions, List.of(TRUTH, box(12, 10, 50, 30)))).isEqualTo(new Coverage(2, 1));
        assertThat(Coverage.of(lesions, List.of(both, TRUTH))).isEqualTo(new Coverage(2, 2));
        assertThat(Coverage.of(lesions, List.of(box(49, 10, 61, 30)))).isEqualTo(new Coverage(2, 0));
    }

    @Test
    void lesionsOutlinedCountsLesionsAndNotImages() {
        Outcome plain = outcome(null);
        List<Outcome> outcomes = Stream.of(new Coverage(3, 0), new Coverage(1, 1), Coverage.UNKNOWN)
                .map(coverage -> new Outcome(plain.truth(), plain.result(), null, null, coverage, null))
                .toList();

        assertThat(Figure.LESIONS_OUTLINED.of(outcomes, null)).isEqualTo(0.25);
    }

    private static Match match(Mask... marks) {
        Outcome plain = outcome(null);
        List<Mark> lesions = Stream.of(marks)
                .map(mask -> new Mark(1, 0.5, null, List.of(new Mark.Sighting(1, mask)), List.of(), null, null))
                .toList();
        ImageResult none = plain.result();
        return Match.of(
                plain.truth(),
                TRUTH,
                new ImageResult(
                        "", none.source(), none.kind(), none.status(), null, 0.5, 1, lesions, none.likeness(), false));
    }

    private static Outcome described(Term read, Term given) {
        return outcome(new Match(0, List.of(read), List.of(given)));
    }

    private static Outcome outcome(Match match) {
        Outcome plain = Outcomes.outcome(Label.BENIGN, 0.5, 1.0);
        return new Outcome(plain.truth(), plain.result(), 1.0, match, Coverage.UNKNOWN, null);
    }

    private static Mask box(int left, int top, int right, int bottom) {
        return Mask.where(new Box(left, top, right, bottom), (x, y) -> true);
    }
}
