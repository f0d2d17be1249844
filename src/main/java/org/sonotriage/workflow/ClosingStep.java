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
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/** Closes a study that has gone quiet. Its results enter the outbox in the same transaction. */
record ClosingStep(Assembler assembler, Publisher publisher, Alerts alerts, boolean shadow, Clock clock)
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
        Optional<StudyRow> next = Queries.takeJob(StudyRow.class, """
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
            String error = Queries.storable(Worker.rootCause(e));
            Meters.failure("closing");
            QuarkusTransaction.requiringNew()
                    .run(() -> StudyRow.lock(id).ifPresent(study -> {
                        LOG.errorf("Study %s could not be reported, and will be tried again: %s", study.uid, error);
                        study.closeError = error;
                    }));
        }
    }

    private void closeIfStillQuiet(StudyRow row) {
        row.retryAt = null;
        row.closeError = null;
        if (row.closeAt == null
                || row.closeAt.isAfter(clock.instant())
                || row.holdId != null
                || row.hasImagesWaiting()) {
            return;
        }
        String pack = assembler.pack().digest();
        List<ImageRow> ofAnotherPack = ImageRow.inOrderOfArrival(row.id).stream()
                .filter(image -> !pack.equals(image.packDigest))
                .toList();
        if (row.discardedAt != null || (!ofAnotherPack.isEmpty() && hasNothingNew(row))) {
            row.closeAt = null;
        } else if (ofAnotherPack.isEmpty()) {
            close(row);
        } else {
            // One revision uses one pack.
            ofAnotherPack.forEach(image -> image.queue(clock.instant()));
        }
    }

    /** A mere resend must not bring a second opinion from a new pack. */
    private boolean hasNothingNew(StudyRow row) {
        Study study = assembler.assemble(row);
        return Stream.of(Priority.values()).anyMatch(any -> digestOf(study, any).equals(row.reportedDigest));
    }

    private void close(StudyRow row) {
        long start = System.nanoTime();
        Study study = assembler.refresh(row);
        String digest = digestOf(study, study.priority());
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
    private static String digestOf(Study study, Priority priority) {
        return DigestUtils.sha256Hex(priority
                + study.images().stream()
                        .map(image -> image.source().sopInstanceUid() + image.status() + image.kind())
                        .sorted()
                        .collect(Collectors.joining(" "))
                + String.join(" ", study.outsideConflicts()));
    }
}
