package org.sonotriage.workflow;

import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import org.sonotriage.report.Alert;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/** Tells the RIS of a study's priority, through the outbox. */
record Alerts(Settings settings, List<Route> routes, Clock clock) {
    /** At once, without the quiet period. */
    void announceRise(StudyRow row, Study study) {
        if (isWorthTelling(row, study.priority())
                && (row.announced == null || study.priority().compareTo(row.announced) < 0)) {
            announce(row, study);
        }
    }

    /** The whole study may be less urgent than its first images were. */
    void announceOutcome(StudyRow row, Study study) {
        boolean wasRaised = row.announced != null && row.announced.isRaised();
        if (study.priority() != row.announced && (wasRaised || isWorthTelling(row, study.priority()))) {
            announce(row, study);
        }
    }

    /** Also where the alert seems not to have arrived: its acknowledgement may have been lost. */
    void withdraw(StudyRow row) {
        Alert withdrawal = Alert.withdrawal(row.uid, row.attributes(), ZonedDateTime.now(clock));
        routes.stream()
                .filter(route -> Queries.exists("""
                        select from outbox where study_id = ?1 and destination = ?2 and kind = 'ALERT'
                        and outcome is distinct from 'WITHHELD'""", row.id, route.name()))
                .forEach(route -> enqueue(row, route, OutboxRow.WITHDRAWAL, withdrawal));
        row.announced = null;
    }

    /** The alert is raised anew once the study has its new accession number. */
    void moveToAnotherOrder(StudyRow row) {
        if (!row.accession.isEmpty()) {
            withdraw(row);
        }
        row.announced = null;
    }

    /** An alert is rare, or it gets switched off. But a RIS that has heard of a study is not left with a lower word. */
    private boolean isWorthTelling(StudyRow row, Priority priority) {
        return priority == Priority.HIGH
                || (priority == Priority.MEDIUM && (settings.alertOnMedium() || row.announced != null));
    }

    private void announce(StudyRow row, Study study) {
        if (!row.isInPlay()) {
            return;
        }
        // Noted even when nothing is sent, so that no later resend releases it.
        row.announced = study.priority();
        if (!row.prior && !row.shadow && !settings.shadow()) {
            Alert alert = Alert.of(study, row.attributes(), ZonedDateTime.now(clock));
            routes.forEach(route -> enqueue(row, route, OutboxRow.ALERT, alert));
        }
    }

    private void enqueue(StudyRow row, Route route, String kind, Alert alert) {
        OutboxRow message = OutboxRow.of(row, route.name(), kind, clock.instant());
        if (route.alerts() == Route.AlertFormat.JSON) {
            message.holding(alert.toJson()).persist();
        } else if (route.alerts() == Route.AlertFormat.HL7) {
            alert.obstacleToHl7()
                    .map(message::withheld)
                    .orElseGet(() -> message.holding(alert.toHl7(
                            settings.hl7Application().orElse(""),
                            settings.hl7Facility().orElse(""))))
                    .persist();
        }
    }
}
