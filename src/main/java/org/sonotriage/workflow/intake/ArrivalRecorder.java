package org.sonotriage.workflow.intake;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Route;
import org.sonotriage.config.Routes;
import org.sonotriage.scan.Source;
import org.sonotriage.store.Delivery;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.PurgedImages;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.store.files.Spool;
import org.sonotriage.workflow.outbox.Alerts;

/** Enters an arrival in its study, which that opens or reopens. A resend changes nothing. */
@Singleton
record ArrivalRecorder(
        Followers followers,
        StudyRepository studies,
        ImageRepository images,
        PurgedImages purged,
        Outbox outbox,
        Spool spool,
        Priors priors,
        Conflicts conflicts,
        Alerts alerts,
        RisFollower ris,
        Routes routes,
        Configuration configuration,
        Clock clock) {
    private static final Logger LOG = Logger.getLogger(ArrivalRecorder.class);

    /** A PACS may hand back each copy with other bytes. */
    private static final int MOST_FORWARDED_COPIES = 3;

    /** Tells whether a new row refers to the arrival's file. */
    boolean record(Arrival arrival) throws IOException {
        var image = new StoredImage(
                arrival.file(),
                arrival.header(),
                arrival.sender().name(),
                arrival.sender().declaresBreast());
        return followers.record(arrival, image, clock.instant()) || recordInFull(arrival, image);
    }

    private boolean recordInFull(Arrival arrival, StoredImage image) throws IOException {
        Source source = Source.of(arrival.header());
        Optional<StoredStudy> known = studies.lockFor(source);
        StoredStudy study = known.orElseGet(() -> new StoredStudy(source, clock.instant()));
        // A study that was purged long ago is just what a follow-up needs.
        if (purged.include(study, image)
                && !(known.isPresent() ? study.prior() : priors.isVouchedFor(study, arrival))) {
            return false;
        }
        List<StoredImage> everywhere = known.isPresent() ? images.namesakesOf(image, study) : List.of();
        List<StoredImage> namesakes =
                everywhere.stream().filter(each -> each.studyId() == study.id()).toList();
        Optional<StoredImage> copied = namesakes.stream()
                .filter(each -> image.isCopyOf(each, spool))
                .max(Comparator.comparing(each -> image.hasBytesOf(each, spool)));
        if (copied.isPresent()) {
            resend(study, copied.get(), image, arrival);
            return false;
        }
        boolean checked = Conflicts.isChecked(study);
        if (known.isEmpty()) {
            open(study, arrival);
        }
        study.touch(clock.instant());
        boolean awaitsAnalysis = false;
        // A radiologist's presentation state or key object is no reason to look at a study again.
        if (known.isEmpty() || arrival.mayBeUltrasound()) {
            awaitsAnalysis = reopen(study, arrival, namesakes.isEmpty() || !study.isApplicable());
        }
        studies.persist(study);
        image.join(study, clock.instant());
        images.persist(image);
        forward(study, image, arrival, namesakes);
        checkPatient(study, checked, everywhere, namesakes.isEmpty());
        // The disk has worked while the database did. Only the commit must come after it.
        images.flush();
        if (awaitsAnalysis && arrival.whole() && takesFollowers(study)) {
            followers.expectAfter(arrival, study, quietPeriodOf(study));
        }
        return true;
    }

    /** Otherwise each image of it has more to be done or looked up. */
    private boolean takesFollowers(StoredStudy study) {
        return study.isInPlay()
                && !routes.forwardOriginals()
                && purged.lastRevisionOf(study).isEmpty();
    }

    private void open(StoredStudy study, Arrival arrival) {
        study.sent().countOnFrom(purged.lastRevisionOf(study).orElse(0));
        study.describe(arrival.header(), clock.instant());
        priors.judge(study, arrival.sender());
    }

    /** Tells whether the study now awaits the analysis of a breast. */
    private boolean reopen(StoredStudy study, Arrival arrival, boolean isNews) {
        study.awaitReport(clock.instant(), quietPeriodOf(study));
        if (isNews) {
            study.receiveNewImage(configuration.settings().shadow(), clock.instant());
        }
        if (arrival.whole()) {
            if (study.isOtherOrder(arrival.header())) {
                alerts.moveToAnotherOrder(study);
            }
            study.describe(arrival.header(), clock.instant());
        }
        ris.catchUp(study);
        boolean newBreast = isNews && arrival.showsBreast(study.isKnownAsBreast(), configuration.breastWords());
        if (newBreast) {
            study.awaitAnalysis(clock.instant());
        }
        return newBreast;
    }

    /** What we have pulled, or what a PACS hands back to us, must not go round again. */
    private void forward(StoredStudy study, StoredImage image, Arrival arrival, List<StoredImage> namesakes) {
        if (arrival.whole()
                && !arrival.sender().isSource()
                && !study.fetchedPrior()
                && namesakes.size() < MOST_FORWARDED_COPIES
                && namesakes.stream().allMatch(earlier -> earlier.caller().equals(image.caller()))) {
            routes.all().stream()
                    .filter(Route::originals)
                    .forEach(route ->
                            outbox.persist(new Delivery(study, route.name(), Delivery.Kind.ORIGINAL, clock.instant())
                                    .forwarding(image)
                                    .naming(arrival.header(), null)));
        }
    }

    private void checkPatient(StoredStudy study, boolean checked, List<StoredImage> everywhere, boolean isNew) {
        if (study.isDiscarded()) {
            if (isNew) {
                LOG.warnf(
                        "Study %s is discarded, and another object has arrived for it: see the operations page",
                        study.uid());
                conflicts.tellOthersOf(study, quietPeriod());
            }
        } else if (!checked) {
            conflicts.checkWhole(study);
        } else if (isNew) {
            conflicts.checkImage(study, everywhere);
        }
    }

    /** Sending again retries an image that failed, and replaces a file that is lost, damaged, or purged and needed. */
    private void resend(StoredStudy study, StoredImage earlier, StoredImage copy, Arrival arrival) throws IOException {
        if (earlier.hasFailed()) {
            earlier.queue(clock.instant());
            study.awaitReport(clock.instant(), quietPeriod());
        }
        boolean needed = !earlier.purged() || (arrival.whole() && study.isReceiving());
        if (needed && spool.mend(earlier.fileIn(spool), arrival.file())) {
            earlier.restoreFrom(copy);
        }
    }

    private Duration quietPeriodOf(StoredStudy study) {
        return study.fetchedPrior() ? Duration.ZERO : quietPeriod();
    }

    private Duration quietPeriod() {
        return configuration.settings().quietPeriod();
    }
}
