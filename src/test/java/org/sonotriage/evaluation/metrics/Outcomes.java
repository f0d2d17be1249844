package org.sonotriage.evaluation.metrics;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Likeness;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Source;

/** Outcomes made up for tests. Each label and score is a group of its own. */
public final class Outcomes {
    private Outcomes() {}

    public static Outcome outcome(Label label, Double score, Double dice) {
        var result = new ImageResult(
                "",
                Source.of(new DataSet()),
                Eligibility.Kind.BREAST,
                score == null ? ImageResult.Status.FAILED : ImageResult.Status.ANALYSED,
                null,
                score,
                1,
                List.of(),
                Likeness.UNKNOWN,
                false);
        return new Outcome(
                new LabelledImage(Path.of(""), null, label, "", label + " " + score, null, Set.of(), null),
                result,
                dice,
                null,
                Coverage.UNKNOWN,
                null);
    }

    public static Outcome outcome(Label label, Double score, String source, String group) {
        return new Outcome(
                new LabelledImage(
                        Path.of(UUID.randomUUID().toString()), null, label, source, group, null, Set.of(), null),
                outcome(label, score, null).result(),
                null,
                null,
                Coverage.UNKNOWN,
                null);
    }
}
