package org.sonotriage.workflow;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.scan.Source;
import org.sonotriage.study.Priority;

/** Enters an arrival in its study, which that opens or reopens. A resend changes nothing. */
record Registry(Settings settings, List<Route> routes, Holds holds, Clock clock) {
    /** Tells whether a row now refers to the arrival's file. */
    boolean enter(Arrival arrival) {
        ImageRow image = arrival.image();
        Source source = Source.of(arrival.header());
        image.sopInstanceUid = Sql.storable(source.sopInstanceUid());
        StudyRow study = StudyRow.lockFor(source).orElseGet(() -> newStudy(source, arrival));
        if (Forgotten.knows(study, image)) {
            return false;
        }
        List<ImageRow> namesakes = study.isPersistent() ? image.namesakes(study.id) : List.of();
        Optional<ImageRow> copy = namesakes.stream().filter(image::isCopyOf).findFirst();
        if (copy.isPresent()) {
            return resend(study, copy.get(), arrival);
        }
        add(study, arrival, namesakes);
        return true;
    }

    private StudyRow newStudy(Source source, Arrival arrival) {
        var study = new StudyRow();
        study.uid = Uids.printable(source.studyUid());
        study.patientKey = source.patientKey();
        study.receivedAt = clock.instant();
        study.raisedAt = study.receivedAt;
        study.prior = arrival.isOlderThan(settings.priorAge(), clock);
        study.revision = Forgotten.lastRevision(study).orElse(0);
        study.describe(arrival.header());
        return study;
    }

    private void add(StudyRow study, Arrival arrival, List<ImageRow> namesakes) {
        Instant now = clock.instant();
        boolean checkedForRivals = study.priority != Priority.NOT_APPLICABLE && study.discardedAt == null;
        study.reopen(now, settings.quietPeriod());
        if (namesakes.isEmpty() || study.priority == Priority.NOT_APPLICABLE) {
            study.shadow = settings.shadow();
            study.discardedAt = null;
            if (arrival.showsBreast()) {
                study.awaitAnalysis(now);
            }
        }
        if (arrival.whole()) {
            study.describe(arrival.header());
        }
        study.persist();

        ImageRow image = arrival.image();
        image.studyId = study.id;
        image.scanner = arrival.scanner();
        image.receivedAt = now;
        image.prior = study.prior;
        image.queue(now);
        image.persist();

        // What a PACS hands back to us, however it has changed the bytes, must not go round again.
        if (arrival.whole() && namesakes.stream().allMatch(earlier -> earlier.caller.equals(image.caller))) {
            forward(study, image);
        }
        if (study.discardedAt == null && !checkedForRivals) {
            holds.checkWhole(study);
        } else if (study.discardedAt == null && namesakes.isEmpty()) {
            holds.checkImage(study, image);
        }
    }

    private void forward(StudyRow study, ImageRow image) {
        for (Route route : routes) {
            if (route.originals()) {
                OutboxRow original = OutboxRow.of(study, route.name(), OutboxRow.ORIGINAL, clock.instant());
                original.imageId = image.id;
                original.persist();
            }
        }
    }

    /** Sending again retries an image that failed, and gives a reopened study its purged files back. */
    private boolean resend(StudyRow study, ImageRow earlier, Arrival arrival) {
        if (earlier.hasFailed()) {
            earlier.queue(clock.instant());
            study.reopen(clock.instant(), settings.quietPeriod());
        }
        boolean restored = earlier.purged && study.closeAt != null && arrival.whole();
        if (restored) {
            earlier.spoolName = arrival.image().spoolName;
            earlier.purged = false;
        }
        return restored;
    }
}
