package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;

/** Analyses the image that has waited longest, and brings its study's priority up to date. */
record AnalysisStep(Analyser analyser, StoredResults results, Clock clock) implements Worker.Step {
    private static final int MOST_ATTEMPTS = 5;

    @Override
    public boolean run() {
        Optional<Long> next = QuarkusTransaction.requiringNew().call(this::countAttempt);
        next.ifPresent(id -> QuarkusTransaction.requiringNew()
                .run(() -> ImageRow.lockIfWaiting(id).ifPresent(this::analyse)));
        return next.isPresent();
    }

    /** Committed before the work starts, so that an image which kills the process cannot do so for ever. */
    private Optional<Long> countAttempt() {
        return ImageRow.lockNextDue(clock.instant()).map(image -> {
            image.attempts++;
            image.dueAt = clock.instant().plus(Queues.backOff(image.attempts));
            return image.id;
        });
    }

    private void analyse(ImageRow image) {
        Path file = results.spool().path(image.spoolName);
        ImageResult result = image.attempts > MOST_ATTEMPTS
                ? Analyser.giveUp(file, image.declaredBreast, "the analysis was cut short " + MOST_ATTEMPTS + " times")
                : analyser.analyse(file, image.declaredBreast).orElseThrow();
        StudyRow study = StudyRow.lock(image.studyId);
        image.result = StoredResults.toJson(result);
        image.packDigest = analyser.pack().digest();
        image.dueAt = null;
        study.update(results.studyOf(study));
    }
}
