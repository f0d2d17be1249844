package org.sonotriage.workflow;

import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.scan.Source;
import org.sonotriage.study.Priority;

/** Enters an arrival in its study, which that opens or reopens. A resend changes nothing. */
record Registry(Settings settings, List<Route> routes, Holds holds, Alerts alerts, Spool spool, Clock clock) {
    /** A PACS may hand back each copy with other bytes. */
    private static final int MOST_FORWARDED_COPIES = 3;

    /** Tells whether a row now refers to the arrival's file. */
    boolean enter(Arrival arrival) {
        ImageRow image = arrival.image();
        Source source = Source.of(arrival.header());
        image.sopInstanceUid = Queries.storable(source.sopInstanceUid());
        StudyRow study = StudyRow.lockFor(source).orElseGet(() -> newStudy(source, arrival));
        if (Forgotten.knows(study, image)) {
            return false;
        }
        List<ImageRow> everywhere = study.isPersistent() ? image.namesakes(study.id) : List.of();
        List<ImageRow> namesakes =
                everywhere.stream().filter(each -> each.studyId == study.id).toList();
        Optional<ImageRow> copy = namesakes.stream().filter(image::isCopyOf).findFirst();
        if (copy.isPresent()) {
            return resend(study, copy.get(), arrival);
        }
        boolean checkedForRivals = study.isCheckedForRivals();
        add(study, arrival, namesakes);
        if (study.discardedAt == null && !checkedForRivals) {
            holds.checkWhole(study);
        } else if (study.discardedAt == null && namesakes.isEmpty()) {
            holds.checkImage(study, everywhere);
        }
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
        study.touch(clock.instant());
        // A radiologist's presentation state or key object is no reason to look at a study again.
        if (!study.isPersistent() || arrival.mayBeUltrasound()) {
            reopen(study, arrival, namesakes.isEmpty() || study.priority == Priority.NOT_APPLICABLE);
        }
        study.persist();

        ImageRow image = arrival.image();
        image.studyId = study.id;
        image.scanner = arrival.scanner();
        image.receivedAt = clock.instant();
        image.prior = study.prior;
        image.queue(clock.instant());
        image.persist();

        // What a PACS hands back to us must not go round again.
        if (arrival.whole()
                && namesakes.size() < MOST_FORWARDED_COPIES
                && namesakes.stream().allMatch(earlier -> earlier.caller.equals(image.caller))) {
            forward(study, image);
        }
    }

    private void reopen(StudyRow study, Arrival arrival, boolean isNews) {
        study.reopen(clock.instant(), settings.quietPeriod());
        if (isNews) {
            study.bringIntoPlay(settings.shadow(), clock.instant());
        }
        if (isNews && arrival.showsBreast()) {
            study.awaitAnalysis(clock.instant());
        }
        if (arrival.whole()) {
            String accession = Queries.storable(arrival.header().text(Tag.ACCESSION_NUMBER));
            if (study.announced != null && !accession.isEmpty() && !accession.equals(study.accession)) {
                alerts.moveToAnotherOrder(study);
            }
            study.describe(arrival.header());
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

    /** Sending again retries an image that failed, and replaces a file that is lost, or purged and needed. */
    private boolean resend(StudyRow study, ImageRow earlier, Arrival arrival) {
        if (earlier.hasFailed()) {
            earlier.queue(clock.instant());
            study.reopen(clock.instant(), settings.quietPeriod());
        }
        boolean restored = arrival.whole()
                && (earlier.purged ? study.closeAt != null : Files.notExists(spool.path(earlier.spoolName)));
        if (restored) {
            earlier.spoolName = arrival.image().spoolName;
            earlier.purged = false;
        }
        return restored;
    }
}
