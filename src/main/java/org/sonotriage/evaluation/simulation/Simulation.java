package org.sonotriage.evaluation.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.evaluation.simulation.StudyMaker.MadeStudy;
import org.sonotriage.inference.PackManifest.Thresholds;

/**
 * What these scores would do to whole studies and to a reading list. What the set lacks the images for is null.
 *
 * @param studies by {@link Mix}
 */
public record Simulation(
        List<String> assumptions,
        Map<String, Studies> studies,
        @Nullable Waits queue) {
    /** The share of studies with a cancer. */
    public static final double PREVALENCE = 0.05;

    /** Of one mix. */
    public record Studies(
            @Nullable Shares withoutCancer, @Nullable Shares withCancer) {}

    public static Simulation of(List<Outcome> outcomes, Thresholds thresholds) {
        var maker = new StudyMaker(Outcome.scored(outcomes));
        Map<String, Studies> studies = new LinkedHashMap<>();
        Waits queue = null;
        for (Mix mix : Mix.values()) {
            List<MadeStudy> without = maker.withoutCancer(mix);
            List<MadeStudy> with = maker.withCancer(mix);
            studies.put(mix.key, new Studies(Shares.of(without, thresholds), Shares.of(with, thresholds)));
            if (mix == Mix.ASSUMED && !with.isEmpty()) {
                queue = Waits.of(with, without, thresholds);
            }
        }
        return new Simulation(assumptions(outcomes, thresholds), studies, queue);
    }

    private static List<String> assumptions(List<Outcome> outcomes, Thresholds thresholds) {
        List<String> lines = new ArrayList<>(List.of(
                format(
                        "A study is MEDIUM from %s and HIGH from %s, and always HIGH with an image of %s.",
                        thresholds.medium(), thresholds.high(), thresholds.alwaysHigh()),
                format("%,d studies of each kind are drawn from these images, with a fixed seed.", StudyMaker.STUDIES),
                format(
                        "A benign lesion is %d draws from one group, and a cancer 1 to %d different images of one"
                                + " group. The rest are normal.",
                        StudyMaker.BENIGN_VIEWS, Mix.ASSUMED.mostCancerViews),
                format(
                        "%,d studies of the first mix arrive at random, %s of them with cancer, at %s of one reader's"
                                + " capacity.",
                        Waits.ARRIVALS, percent(PREVALENCE), percent(Waits.LOAD)),
                format(
                        "Reading times are exponential, with a mean of %d minutes. Studies that have waited over %d"
                                + " hours go next after HIGH. HIGH and MEDIUM are read by score.",
                        Waits.MEAN_READING.toMinutes(), Waits.LIMIT.toHours()),
                "A cancer is missed when its own images all score below MEDIUM."));
        long unfamiliar =
                outcomes.stream().filter(each -> each.result().unfamiliar()).count();
        if (unfamiliar > 0) {
            lines.add(format(
                    "ROUTINE includes the studies that would be UNASSESSED for an unfamiliar image. The set has %d of those.",
                    unfamiliar));
        }
        return lines;
    }

    public String text() {
        if (tables().isEmpty()) {
            return "No studies were simulated: that needs normal or benign images.\n";
        }
        return "Simulated studies\n\n"
                + assumptions.stream().map(line -> "- " + line + "\n").collect(Collectors.joining())
                + "\n" + studyTable() + (queue == null ? "" : "\n" + queueText(queue));
    }

    /** None, if no study could be made. */
    public List<Table> tables() {
        if (Objects.requireNonNull(studies.get(Mix.ASSUMED.key)).withoutCancer == null) {
            return List.of();
        }
        return queue == null ? List.of(studyTable()) : List.of(studyTable(), queueTable(queue));
    }

    private Table studyTable() {
        var table = new Table(List.of(
                "Mix",
                "No cancer: marked",
                "HIGH",
                "MEDIUM",
                "ROUTINE",
                "Cancer: marked",
                "HIGH",
                "MEDIUM",
                "ROUTINE"));
        for (Mix mix : Mix.values()) {
            Studies made = Objects.requireNonNull(studies.get(mix.key));
            table.add(Stream.of(List.of(mix.title), cells(made.withoutCancer), cells(made.withCancer))
                    .flatMap(List::stream)
                    .toList());
        }
        return table;
    }

    private static List<String> cells(@Nullable Shares shares) {
        return shares == null
                ? Collections.nCopies(4, "")
                : Stream.of(shares.marked(), shares.high(), shares.medium(), shares.routine())
                        .map(Simulation::percent)
                        .toList();
    }

    private static Table queueTable(Waits queue) {
        var table = new Table(List.of(
                "Wait in minutes", "Studies", "Prioritised: median", "longest", "First come: median", "longest"));
        for (Waits.Cohort cohort : Waits.Cohort.values()) {
            Waits.Comparison both = queue.waits().get(cohort.key);
            table.add(
                    both == null
                            ? List.of(cohort.title, "0", "", "", "", "")
                            : List.of(
                                    cohort.title,
                                    format("%,d", both.studies()),
                                    format("%.1f", both.prioritised().median()),
                                    format("%.0f", both.prioritised().longest()),
                                    format("%.1f", both.firstComeFirstServed().median()),
                                    format("%.0f", both.firstComeFirstServed().longest())));
        }
        return table;
    }

    private static String queueText(Waits queue) {
        return queueTable(queue)
                + format(
                        "\n%s of studies waited past the limit, by at most %.1f minutes more than the backlog"
                                + " forced.\n",
                        percent(queue.pastLimit()), queue.longestUnforcedWait());
    }

    static String percent(double share) {
        return format("%.1f%%", 100 * share);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
