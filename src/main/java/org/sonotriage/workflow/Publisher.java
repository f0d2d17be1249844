package org.sonotriage.workflow;

import java.io.IOException;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.report.Edition;
import org.sonotriage.report.ResultKind;
import org.sonotriage.study.Study;

/** Writes a study's DICOM results into the outbox, each kind for the routes that want it. */
record Publisher(List<Route> routes, StoredResults results, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Publisher.class);

    /** False if the results could not be written, and nothing was queued. */
    boolean publish(StudyRow row, Study study) {
        Map<ResultKind, List<DicomFile>> objects = new EnumMap<>(ResultKind.class);
        try {
            Optional<Edition> edition = Edition.of(study, results.pack(), ZonedDateTime.now(clock), row.revision + 1);
            if (edition.isEmpty() || routes.isEmpty()) {
                return true;
            }
            for (ResultKind kind : routes.stream()
                    .flatMap(route -> route.kinds().stream())
                    .distinct()
                    .toList()) {
                objects.put(kind, kind.build(edition.get()));
            }
        } catch (IOException | RuntimeException e) {
            LOG.errorf("The results of study %s could not be written, and will be tried again: %s", row.uid, e);
            return false;
        }
        row.revision++;
        objects.forEach((kind, ofKind) -> routes.stream()
                .filter(route -> route.kinds().contains(kind))
                .forEach(route -> enqueue(row, route, kind, ofKind)));
        return true;
    }

    /** For a destination that will not take the SEG: the same outlines, drawn into the images. */
    void substituteCaptures(long studyId, Route route) throws IOException {
        StudyRow row = StudyRow.lock(studyId);
        if (!OutboxRow.exists(row, route, ResultKind.IMAGE_CAPTURES)) {
            Optional<Edition> edition =
                    Edition.of(results.studyOf(row), results.pack(), ZonedDateTime.now(clock), row.revision);
            if (edition.isPresent()) {
                enqueue(row, route, ResultKind.IMAGE_CAPTURES, ResultKind.IMAGE_CAPTURES.build(edition.get()));
            }
        }
    }

    private void enqueue(StudyRow row, Route route, ResultKind kind, List<DicomFile> objects) {
        objects.forEach(object -> OutboxRow.enqueue(row, route, kind, object, clock.instant()));
    }
}
