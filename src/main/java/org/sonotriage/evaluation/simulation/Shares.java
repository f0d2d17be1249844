package org.sonotriage.evaluation.simulation;

import static org.sonotriage.evaluation.metrics.Statistics.share;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.simulation.StudyMaker.MadeStudy;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.Priority;

/** Of some studies, the shares with a mark and with each priority. */
public record Shares(double marked, double high, double medium, double routine) {
    static @Nullable Shares of(List<MadeStudy> studies, Thresholds thresholds) {
        List<Priority> priorities = studies.stream()
                .map(study -> study.evidence().priority(thresholds))
                .toList();
        return studies.isEmpty()
                ? null
                : new Shares(
                        share(studies, MadeStudy::marked),
                        share(priorities, Priority.HIGH::equals),
                        share(priorities, Priority.MEDIUM::equals),
                        share(priorities, Priority.ROUTINE::equals));
    }
}
