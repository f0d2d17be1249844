package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jboss.logging.Logger;
import org.sonotriage.study.Study;

/** Closes a study that has gone quiet. Its results enter the outbox in the same transaction. */
record ClosingStep(StoredResults results, Publisher publisher, Clock clock) implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(ClosingStep.class);

    @Override
    public boolean run() {
        return QuarkusTransaction.requiringNew().call(() -> {
            var quiet = StudyRow.lockNextToClose(clock.instant());
            quiet.filter(this::isAnalysedWithOnePack).ifPresent(this::close);
            return quiet.isPresent();
        });
    }

    /** After a change of pack, a reopened study's earlier images go round again. */
    private boolean isAnalysedWithOnePack(StudyRow study) {
        String pack = results.pack().digest();
        List<ImageRow> stale = ImageRow.inOrderOfArrival(study.id).stream()
                .filter(image -> !pack.equals(image.packDigest))
                .toList();
        for (ImageRow image : stale) {
            image.attempts = 0;
            image.dueAt = clock.instant();
        }
        return stale.isEmpty();
    }

    private void close(StudyRow row) {
        Study study = results.studyOf(row);
        row.update(study);
        String digest = digestOf(study);
        if (!digest.equals(row.reportedDigest)) {
            if (!publisher.publish(row, study)) {
                row.closeAt = clock.instant().plus(Queues.LONGEST_BACK_OFF);
                return;
            }
            row.reportedDigest = digest;
            LOG.infof(
                    "Study %s is %s, %s%s",
                    row.uid,
                    study.priority(),
                    study.tally(),
                    study.reasons().stream().map(reason -> "; " + reason).collect(Collectors.joining()));
        }
        row.closeAt = null;
    }

    /** A resend in another encoding leaves this as it was, and so brings no second report. */
    private static String digestOf(Study study) {
        return DigestUtils.sha256Hex(study.images().stream()
                .map(image -> image.source().sopInstanceUid() + image.status() + image.kind())
                .sorted()
                .collect(Collectors.joining(" ")));
    }
}
