package org.sonotriage.evaluation.simulation;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.sonotriage.evaluation.metrics.Accuracy.Estimate;
import org.sonotriage.evaluation.metrics.Bootstrap;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Statistics;
import org.sonotriage.evaluation.simulation.StudyMaker.MadeStudy;

/** The chance that a simulated study with cancer outscores one without. */
public final class ExaminationAuc {
    public static final String TITLE = "Examination AUC";

    /** Each resample has studies made of its own, so the interval reflects how few patients there are. */
    private static final int RESAMPLES = 200;

    private static final int STUDIES_IN_A_RESAMPLE = 1000;

    private ExaminationAuc() {}

    public static double of(List<Outcome> outcomes) {
        return of(new StudyMaker(Outcome.scored(outcomes)));
    }

    static Optional<Estimate> estimate(List<Outcome> outcomes) {
        return new Bootstrap(outcomes, RESAMPLES).around(of(outcomes), ExaminationAuc::ofGroups);
    }

    /** By how much it is above that of the same images' other outcomes. */
    public static Optional<Estimate> gain(List<Outcome> outcomes, UnaryOperator<List<Outcome>> others) {
        return new Bootstrap(outcomes, RESAMPLES)
                .around(
                        of(outcomes) - of(others.apply(outcomes)),
                        groups -> ofGroups(groups)
                                - ofGroups(groups.stream().map(others).toList()));
    }

    private static double ofGroups(List<List<Outcome>> groups) {
        return of(StudyMaker.ofGroups(groups.stream().map(Outcome::scored).toList(), STUDIES_IN_A_RESAMPLE));
    }

    private static double of(StudyMaker maker) {
        return Statistics.auc(scores(maker.withCancer(Mix.ASSUMED)), scores(maker.withoutCancer(Mix.ASSUMED)));
    }

    private static double[] scores(List<MadeStudy> studies) {
        return studies.stream().mapToDouble(MadeStudy::score).toArray();
    }
}
