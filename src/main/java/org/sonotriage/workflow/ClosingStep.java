package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jboss.logging.Logger;
import org.sonotriage.study.Study;

/** Closes a study that has gone quiet. Its results enter the outbox in the same transaction. */
record ClosingStep(Studies studies, Publisher publisher, Alerts alerts, boolean shadow, Clock clock)
        implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(ClosingStep.class);
    private static final Duration RETRY = Duration.ofSeconds(15);

    @Override
    public boolean run() {
        Optional<Long> next = QuarkusTransaction.requiringNew().call(this::postponeNext);
        next.ifPresent(this::tryToClose);
        return next.isPresent();
    }

    /** Committed before the work starts, so that a study which cannot be closed holds up no other. */
    private Optional<Long> postponeNext() {
        Optional<StudyRow> next = Sql.takeJob(StudyRow.class, """
                select * from study where close_at <= ?1 and (retry_at is null or retry_at <= ?1) and hold_id is null
                and not exists (select from image where study_id = study.id and due_at is not null)
                order by close_at""", clock.instant());
        next.ifPresent(study -> study.retryAt = clock.instant().plus(RETRY));
        return next.map(study -> study.id);
    }

    private void tryToClose(long id) {
        try {
            QuarkusTransaction.requiringNew().run(() -> StudyRow.lock(id).ifPresent(this::closeIfStillQuiet));
        } catch (RuntimeException | OutOfMemoryError e) {
            String error = Sql.storable(Worker.rootCause(e));
            Meters.failure("closing");
            QuarkusTransaction.requiringNew()
                    .run(() -> StudyRow.lock(id).ifPresent(study -> {
                        LOG.errorf("Study %s could not be reported, and will be tried again: %s", study.uid, error);
                        study.closeError = error;
                    }));
        }
    }

    private void closeIfStillQuiet(StudyRow row) {
        boolean quiet = row.closeAt != null && !row.closeAt.isAfter(clock.instant());
        if (quiet && row.discardedAt != null) {
            row.closeAt = null;
        } else if (quiet && row.holdId == null && isAnalysedWithOnePack(row)) {
            close(row);
        }
        row.retryAt = null;
        row.closeError = null;
    }

    /** After a change of pack, a reopened study's earlier images go round again. */
    private boolean isAnalysedWithOnePack(StudyRow study) {
        String pack = studies.pack().digest();
        List<ImageRow> stale = ImageRow.inOrderOfArrival(study.id).stream()
                .filter(image -> image.dueAt != null || !pack.equals(image.packDigest))
                .toList();
        stale.stream().filter(image -> image.dueAt == null).forEach(image -> image.queue(clock.instant()));
        return stale.isEmpty();
    }

    private void close(StudyRow row) {
        long start = System.nanoTime();
        Study study = studies.refresh(row);
        String digest = digestOf(study);
        if (!digest.equals(row.reportedDigest)) {
            row.shadow |= shadow;
            if (!row.shadow) {
                publisher.publish(row, study);
            }
            row.reportedDigest = digest;
            String remarks = Stream.concat(study.reasons().stream(), study.conflicts().stream())
                    .map(remark -> "; " + remark)
                    .collect(Collectors.joining());
            LOG.infof("Study %s is %s, %s%s", row.uid, study.priority(), study.tally(), remarks);
        }
        alerts.announceOutcome(row, study);
        row.closeAt = null;
        Meters.stage("closing", start);
    }

    /** A resend in another encoding leaves this as it was, and so brings no second report. */
    private static String digestOf(Study study) {
        return DigestUtils.sha256Hex(study.priority()
                + study.images().stream()
                        .map(image -> image.source().sopInstanceUid() + image.status() + image.kind())
                        .sorted()
                        .collect(Collectors.joining(" "))
                + String.join(" ", study.outsideConflicts()));
    }
}
