package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.time.Clock;
import org.jboss.logging.Logger;
import org.sonotriage.delivery.Parcel;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.report.ResultKind;

/** Hands the next object in the outbox to one destination. Each object fares on its own. */
record DeliveryStep(Route route, Publisher publisher, Clock clock) implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(DeliveryStep.class);

    /** Some PACS give the same status for a passing fault. */
    private static final int REFUSALS_OF_A_SEG = 2;

    @Override
    public boolean run() {
        return QuarkusTransaction.requiringNew().call(() -> {
            var next = OutboxRow.lockNextDue(route, clock.instant());
            next.ifPresent(this::deliver);
            return next.isPresent();
        });
    }

    private void deliver(OutboxRow row) {
        if (row.isSuperseded()) {
            row.dueAt = null;
            return;
        }
        row.attempts++;
        try {
            tryOnce(row);
            row.dueAt = null;
        } catch (IOException | RuntimeException e) {
            String error = String.valueOf(e.getMessage());
            if (!error.equals(row.lastError)) {
                LOG.warnf(
                        "Could not deliver the %s of study %s to %s, and will keep trying: %s",
                        row.kind, StudyRow.uidOf(row.studyId), route.name(), error);
            }
            row.lastError = error;
            row.dueAt = clock.instant().plus(Queues.backOff(row.attempts));
        }
    }

    private void tryOnce(OutboxRow row) throws IOException {
        try {
            route.destination().deliver(Parcel.of(row.content));
            row.deliveredAt = clock.instant();
            LOG.infof("Delivered the %s of study %s to %s", row.kind, StudyRow.uidOf(row.studyId), route.destination());
        } catch (RefusedClassException refusal) {
            // Only the SEG has a stand-in. Anything else waits until the PACS or the settings are mended.
            if (row.kind != ResultKind.SEG || ++row.refusals < REFUSALS_OF_A_SEG) {
                throw refusal;
            }
            publisher.substituteCaptures(row.studyId, route);
            row.lastError = refusal.getMessage();
            LOG.warnf(
                    "%s: study %s gets Secondary Captures instead", refusal.getMessage(), StudyRow.uidOf(row.studyId));
        }
    }
}
