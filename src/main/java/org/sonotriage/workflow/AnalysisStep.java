package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import org.jboss.logging.Logger;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.scan.Eligibility;

/**
 * Analyses the image that has waited longest, priors last, and brings its study's priority up to date.
 *
 * @param company shared by this process's analysts, so that a suspect can be run alone
 */
record AnalysisStep(
        Analyser analyser, Assembler assembler, Alerts alerts, boolean skipPriors, ReadWriteLock company, Clock clock)
        implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(AnalysisStep.class);
    private static final int ATTEMPTS_IN_COMPANY = 2;
    private static final int MOST_ATTEMPTS = 5;

    @Override
    public boolean run() {
        Optional<ImageRow> next = QuarkusTransaction.requiringNew().call(this::countAttempt);
        next.ifPresent(image -> QuarkusTransaction.requiringNew().run(() -> analyseIfUnclaimed(image)));
        return next.isPresent();
    }

    /** Committed before the work starts, so that an image which kills the process cannot do so for ever. */
    private Optional<ImageRow> countAttempt() {
        Optional<ImageRow> next = Queries.takeJob(
                ImageRow.class, "select * from image where due_at <= ?1 order by prior, due_at, id", clock.instant());
        next.ifPresent(image -> image.dueAt = clock.instant().plus(BackOff.after(++image.attempts)));
        return next;
    }

    private void analyseIfUnclaimed(ImageRow counted) {
        // This waits for the lock: another analyst may hold it for a moment, having just passed the row over.
        Queries.first(
                        ImageRow.class,
                        "select * from image where id = ?1 and due_at is not null for no key update",
                        counted.id)
                .ifPresent(this::analyse);
    }

    private void analyse(ImageRow image) {
        long start = System.nanoTime();
        ImageResult result = resultOf(image);
        Meters.stage("analysis", start);
        if (result.status() == ImageResult.Status.FAILED) {
            Meters.failure("analysis");
        } else if (result.score() != null && image.result == null) {
            Meters.score(image.scanner, result.score());
        }

        StudyRow row = StudyRow.lock(image.studyId).orElseThrow();
        image.keep(result, analyser.pack());
        if (!row.hasImagesWaiting()) {
            alerts.announceRise(row, assembler.refresh(row));
        } else if (image.score != null && image.score > Objects.requireNonNullElse(row.score, -1.0)) {
            assembler.refresh(row);
        }
    }

    private ImageResult resultOf(ImageRow image) {
        Path file = assembler.spool().path(image.spoolName);
        Optional<ImageResult> earlier = image.resultIn(assembler.spool());
        if (image.purged && earlier.isPresent()) {
            return earlier.get().status() == ImageResult.Status.SKIPPED
                    ? earlier.get()
                    : earlier.get()
                            .instead(
                                    ImageResult.Status.FAILED,
                                    earlier.get().kind(),
                                    "it was purged before the pack changed: send it again");
        }
        if (image.prior && skipPriors) {
            String reason = "it is a prior, and sonotriage.skip-priors is set";
            return Analyser.giveUp(file, false, reason)
                    .instead(ImageResult.Status.SKIPPED, Eligibility.Kind.ULTRASOUND, reason);
        }
        if (image.attempts > MOST_ATTEMPTS) {
            LOG.errorf("An image of study %s is set aside: it cut the analysis short", StudyRow.uidOf(image.studyId));
            return Analyser.giveUp(
                    file, image.declaredBreast, "the analysis was cut short " + MOST_ATTEMPTS + " times");
        }
        // An image that kills the process takes its neighbours along. Alone, only the culprit runs out of attempts.
        Lock turn = image.attempts > ATTEMPTS_IN_COMPANY ? company.writeLock() : company.readLock();
        turn.lock();
        try {
            return analyser.analyse(file, image.declaredBreast).orElseThrow();
        } finally {
            turn.unlock();
        }
    }
}
