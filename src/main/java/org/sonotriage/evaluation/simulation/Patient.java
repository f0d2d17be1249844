package org.sonotriage.evaluation.simulation;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/**
 * A real patient's images, taken as one study: the check on the simulated ones.
 *
 * @param label the worst of its images'
 * @param score null if nothing was analysed
 */
public record Patient(
        @JsonIgnore String group,
        String source,
        Label label,
        int images,
        @Nullable Double score,
        Priority priority) {
    /** Those with more than one image, from the highest score down. */
    static List<Patient> in(List<Outcome> outcomes, Thresholds thresholds) {
        return outcomes.stream()
                .filter(each -> each.truth().groupIsAPatient())
                // Two sites may each have a patient 1.
                .collect(Collectors.groupingBy(
                        each -> List.of(each.truth().source(), each.truth().group()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(images -> images.size() > 1)
                .map(images -> of(images, thresholds))
                .sorted(Comparator.comparingDouble(patient -> -Objects.requireNonNullElse(patient.score, 0.0)))
                .toList();
    }

    private static Patient of(List<Outcome> images, Thresholds thresholds) {
        LabelledImage worst = Collections.max(
                images.stream().map(Outcome::truth).toList(), Comparator.comparing(LabelledImage::label));
        Study study = Study.of("", images.stream().map(Outcome::result).toList(), thresholds);
        return new Patient(
                worst.group(),
                worst.source(),
                worst.label(),
                images.size(),
                study.score().orElse(null),
                study.priority());
    }
}
