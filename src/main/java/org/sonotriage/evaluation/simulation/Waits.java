package org.sonotriage.evaluation.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.sonotriage.evaluation.metrics.Statistics;
import org.sonotriage.evaluation.simulation.ReadingRoom.Cancer;
import org.sonotriage.evaluation.simulation.ReadingRoom.Case;
import org.sonotriage.evaluation.simulation.ReadingRoom.Reading;
import org.sonotriage.evaluation.simulation.StudyMaker.MadeStudy;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.Priority;

/**
 * How long simulated studies wait to be read, in minutes.
 *
 * @param waits by {@link Cohort}; one with no study is left out
 * @param pastLimit the share of studies that waited longer than the limit
 * @param longestUnforcedWait see {@link ReadingRoom#longestUnforcedWait}
 */
public record Waits(Map<String, Comparison> waits, double limit, double pastLimit, double longestUnforcedWait) {
    static final int ARRIVALS = 100_000;

    static final double LOAD = 0.9;
    static final Duration MEAN_READING = Duration.ofMinutes(5);
    static final Duration LIMIT = Duration.ofHours(4);

    /** The same studies, read in each order. */
    public record Comparison(long studies, Wait prioritised, Wait firstComeFirstServed) {}

    /** In minutes. */
    public record Wait(double median, double longest) {}

    enum Cohort {
        CANCERS("cancers", "Cancers"),
        MEDIUM_CANCERS("mediumCancers", "Cancers that are MEDIUM"),
        MISSED_CANCERS("missedCancers", "Missed cancers"),
        ROUTINE("routine", "ROUTINE studies"),
        ALL("all", "All studies");

        final String key;
        final String title;

        Cohort(String key, String title) {
            this.key = key;
            this.title = title;
        }

        boolean holds(Case study) {
            return switch (this) {
                case CANCERS -> study.cancer() != Cancer.NONE;
                case MEDIUM_CANCERS -> CANCERS.holds(study) && study.priority() == Priority.MEDIUM;
                case MISSED_CANCERS -> study.cancer() == Cancer.MISSED;
                case ROUTINE -> study.priority() == Priority.ROUTINE;
                case ALL -> true;
            };
        }
    }

    static Waits of(List<MadeStudy> withCancer, List<MadeStudy> without, Thresholds thresholds) {
        List<Case> cases = arrivals(withCancer, without, thresholds);
        long limit = LIMIT.toSeconds();
        List<Reading> prioritised = ReadingRoom.byPriority(cases, limit);
        List<Reading> inTurn = ReadingRoom.inTurn(cases);
        Map<String, Comparison> waits = new LinkedHashMap<>();
        for (Cohort cohort : Cohort.values()) {
            long studies = cases.stream().filter(cohort::holds).count();
            if (studies > 0) {
                waits.put(
                        cohort.key,
                        new Comparison(studies, waitOf(prioritised, cohort::holds), waitOf(inTurn, cohort::holds)));
            }
        }
        return new Waits(
                waits,
                minutes(limit),
                Statistics.share(prioritised, reading -> reading.waited() > limit),
                minutes(ReadingRoom.longestUnforcedWait(prioritised, limit)));
    }

    private static List<Case> arrivals(List<MadeStudy> withCancer, List<MadeStudy> without, Thresholds thresholds) {
        var random = new Random(0);
        List<Case> cases = new ArrayList<>();
        long now = 0;
        while (cases.size() < ARRIVALS) {
            now += exponential(MEAN_READING.toSeconds() / LOAD, random);
            boolean cancer = random.nextDouble() < Simulation.PREVALENCE;
            MadeStudy study = StudyMaker.any(cancer ? withCancer : without, random);
            cases.add(new Case(
                    now,
                    exponential((double) MEAN_READING.toSeconds(), random),
                    study.evidence().priority(thresholds),
                    study.evidence().score(thresholds),
                    cancerIn(study, thresholds)));
        }
        return cases;
    }

    private static Cancer cancerIn(MadeStudy study, Thresholds thresholds) {
        if (study.cancerScore().isEmpty()) {
            return Cancer.NONE;
        }
        return study.cancerScore().getAsDouble() < thresholds.medium() ? Cancer.MISSED : Cancer.FOUND;
    }

    private static long exponential(double mean, Random random) {
        return Math.max(1, Math.round(-mean * StrictMath.log(1 - random.nextDouble())));
    }

    private static Wait waitOf(List<Reading> readings, Predicate<Case> chosen) {
        long[] sorted = readings.stream()
                .filter(reading -> chosen.test(reading.study()))
                .mapToLong(Reading::waited)
                .sorted()
                .toArray();
        return new Wait(minutes(sorted[sorted.length / 2]), minutes(sorted[sorted.length - 1]));
    }

    private static double minutes(long seconds) {
        return seconds / 60.0;
    }
}
