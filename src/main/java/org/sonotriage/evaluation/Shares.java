package org.sonotriage.evaluation;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.StudyMaker.MadeStudy;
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

    static <T> double share(List<T> all, Predicate<T> test) {
        return (double) all.stream().filter(test).count() / all.size();
    }
}
