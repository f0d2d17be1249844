package org.sonotriage.workflow;

import java.io.IOException;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.report.Edition;
import org.sonotriage.report.ResultKind;
import org.sonotriage.study.Study;

/** Writes a study's DICOM results into the outbox, each kind for the routes that want it. */
record Publisher(List<Route> routes, StoredResults results, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Publisher.class);

    void publish(StudyRow row, Study study) throws IOException {
        Optional<Edition> edition = Edition.of(study, results.pack(), ZonedDateTime.now(clock), row.revision + 1);
        if (edition.isEmpty() || routes.isEmpty()) {
            return;
        }
        row.revision++;

        Set<ResultKind> wanted =
                routes.stream().flatMap(route -> route.kinds().stream()).collect(Collectors.toSet());
        edition.get()
                .build(wanted, LOG::error)
                .forEach((kind, objects) -> routes.stream()
                        .filter(route -> route.kinds().contains(kind))
                        .forEach(route -> enqueue(row, route, kind, objects)));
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
