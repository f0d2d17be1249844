package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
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
record ClosingStep(StoredResults results, Publisher publisher, Clock clock) implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(ClosingStep.class);
    private static final Duration RETRY = Duration.ofSeconds(15);

    @Override
    public boolean run() {
        Optional<Long> next = QuarkusTransaction.requiringNew().call(this::postponeNext);
        next.ifPresent(id -> QuarkusTransaction.requiringNew().call(() -> closeIfStillQuiet(StudyRow.lock(id))));
        return next.isPresent();
    }

    /** Committed before the work starts, so that a study which cannot be closed holds up no other. */
    private Optional<Long> postponeNext() {
        return StudyRow.lockNextToClose(clock.instant()).map(study -> {
            study.retryAt = clock.instant().plus(RETRY);
            return study.id;
        });
    }

    private boolean closeIfStillQuiet(StudyRow row) throws IOException {
        boolean ready = row.closeAt != null && !row.closeAt.isAfter(clock.instant()) && isAnalysedWithOnePack(row);
        if (ready) {
            close(row);
        }
        row.retryAt = null;
        return ready;
    }

    /** After a change of pack, a reopened study's earlier images go round again. */
    private boolean isAnalysedWithOnePack(StudyRow study) {
        String pack = results.pack().digest();
        List<ImageRow> stale = ImageRow.inOrderOfArrival(study.id).stream()
                .filter(image -> image.dueAt != null || !pack.equals(image.packDigest))
                .toList();
        stale.stream().filter(image -> image.dueAt == null).forEach(image -> image.analyseAgain(clock.instant()));
        return stale.isEmpty();
    }

    private void close(StudyRow row) throws IOException {
        Study study = results.studyOf(row);
        row.update(study);
        String digest = digestOf(study);
        if (!digest.equals(row.reportedDigest)) {
            publisher.publish(row, study);
            row.reportedDigest = digest;
            String remarks = Stream.concat(study.reasons().stream(), study.conflicts().stream())
                    .map(remark -> "; " + remark)
                    .collect(Collectors.joining());
            LOG.infof("Study %s is %s, %s%s", row.uid, study.priority(), study.tally(), remarks);
        }
        row.closeAt = null;
    }

    /** A resend in another encoding leaves this as it was, and so brings no second report. */
    private static String digestOf(Study study) {
        return DigestUtils.sha256Hex(study.priority()
                + study.images().stream()
                        .map(image -> image.source().sopInstanceUid() + image.status() + image.kind())
                        .sorted()
                        .collect(Collectors.joining(" ")));
    }
}
