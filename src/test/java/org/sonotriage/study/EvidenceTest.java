package org.sonotriage.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.inference.StudyCalibration;

class EvidenceTest {
    @Property(seed = "21")
    void aOneImageStudyUsesTheImageThresholdsExactly(@ForAll long seed) {
        Case any = Case.of(seed);
        double medium = any.thresholds.medium();
        double high = any.thresholds.high();
        assertThat(DoubleStream.of(0, Math.nextDown(medium), medium, Math.nextDown(high), high, 1)
                        .mapToObj(score -> new Evidence(DoubleStream.of(score)).priority(any.thresholds)))
                .containsExactly(
                        Priority.ROUTINE,
                        Priority.ROUTINE,
                        Priority.MEDIUM,
                        Priority.MEDIUM,
                        Priority.HIGH,
                        Priority.HIGH);
    }

    @Property(seed = "22")
    void nothingDilutesAClearlySuspiciousImage(@ForAll long seed) {
        Case any = Case.of(seed);
        assertThat(any.with(any.thresholds.alwaysHigh())).isEqualTo(Priority.HIGH);
        assertThat(any.with(1)).isEqualTo(Priority.HIGH);
    }

    @Property(seed = "23")
    void nothingMakesAStudyWithASuspiciousImageRoutineNorUnderAnOlderPackOneWithARaisedImage(@ForAll long seed) {
        Case any = Case.of(seed);
        assertThat(any.with(any.thresholds.studies() == null ? any.thresholds.medium() : any.thresholds.high()))
                .matches(Priority::isRaised);
    }

    @Property(seed = "24")
    void aHigherScoreOrAnotherSuspiciousImageNeverLowersThePriority(@ForAll long seed) {
        Case any = Case.of(seed);
        assertThat(DoubleStream.iterate(1, score -> score >= 0, score -> score - 0.02)
                        .mapToObj(any::with))
                .isSorted();
        assertThat(any.with(any.thresholds.high())).isLessThanOrEqualTo(any.with());
    }

    @Property(seed = "25")
    void onlyASuspiciousImageMakesAStudyHigh(@ForAll long seed) {
        Case any = Case.of(seed);
        double justBelow = Math.nextDown(any.thresholds.high());
        assertThat(new Evidence(any.scores.stream().mapToDouble(score -> justBelow)).priority(any.thresholds))
                .isNotEqualTo(Priority.HIGH);
    }

    @Property(seed = "26")
    void theScoreAloneSetsThePriorityAndNormalImagesNeverRaiseIt(@ForAll long seed) {
        Case any = Case.of(seed);
        Assume.that(any.thresholds.studies() != null);
        double score = any.evidence().score(any.thresholds);

        assertThat(any.with()).isEqualTo(new Evidence(DoubleStream.of(score)).priority(any.thresholds));
        assertThat(any.evidence(0, 0, 0).score(any.thresholds)).isLessThanOrEqualTo(score);
        assertThat(score).isLessThanOrEqualTo(any.evidence().highest(1));
    }

    @Test
    void oneScoreCountsForLessAmongManyPicturesThanAlone() {
        var thresholds =
                new Thresholds(0.1, 0.5, 0.05, 0.4).forStudies(new StudyCalibration(1, Math.log(1 / 3.0), List.of()));
        assertThat(IntStream.of(0, 1, 19, 100)
                        .mapToObj(normals -> new Evidence(
                                        DoubleStream.concat(DoubleStream.of(0.5), Arrays.stream(new double[normals])))
                                .score(thresholds)))
                .containsExactly(0.5, 0.5, 0.25, 0.25);
    }

    private record Case(Thresholds thresholds, List<Double> scores) {
        static Case of(long seed) {
            var random = new Random(seed);
            double[] levels = random.doubles(3, 0.01, 0.99).sorted().toArray();
            double ceiling = random.nextDouble();
            var studies = new StudyCalibration(random.nextDouble(0.3, 2), random.nextDouble(-3, 1), List.of());
            return new Case(
                    new Thresholds(
                            0.1, 0.5, levels[0], levels[1], levels[2], null, random.nextBoolean() ? studies : null),
                    random.doubles(1 + random.nextInt(60))
                            .map(score -> ceiling * Math.pow(score, 8))
                            .boxed()
                            .toList());
        }

        Priority with(double... more) {
            return evidence(more).priority(thresholds);
        }

        Evidence evidence(double... more) {
            return new Evidence(DoubleStream.concat(scores.stream().mapToDouble(score -> score), Arrays.stream(more)));
        }
    }
}
