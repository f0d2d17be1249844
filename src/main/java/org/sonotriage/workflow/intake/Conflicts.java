package org.sonotriage.workflow.intake;

import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.Holds;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;

/** Holds studies that disagree about the patient, until a person has said who is right. */
@Singleton
public record Conflicts(
        StudyRepository studies, ImageRepository images, Holds holds, Assembler assembler, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Conflicts.class);

    /** Nothing is sent for other organs or for a discarded study, so those were not looked into. */
    public static boolean isChecked(StoredStudy study) {
        return study.isApplicable() && !study.isDiscarded();
    }

    /** For a study that is new, has just turned out to show a breast, or comes back from being discarded. */
    public void checkWhole(StoredStudy study) {
        hold(
                study,
                Stream.concat(studies.lockNamesakes(study).stream(), lock(images.studiesSharingWith(study).stream())));
    }

    /** A resend under a corrected patient may have a new Study Instance UID too. */
    void checkImage(StoredStudy study, List<StoredImage> namesakes) {
        hold(study, lock(namesakes.stream().map(StoredImage::studyId)));
    }

    /** An image that came under a discarded patient is missing from the kept one's study, which must say so. */
    void tellOthersOf(StoredStudy discarded, Duration quietPeriod) {
        for (StoredStudy other : studies.lockNamesakes(discarded)) {
            if (other.isInPlay() && other.isApplicable()) {
                assembler.refresh(other);
                other.awaitReport(clock.instant(), quietPeriod);
            }
        }
    }

    private Stream<StoredStudy> lock(Stream<Long> ids) {
        return ids.distinct().flatMap(id -> studies.lock(id).stream());
    }

    private void hold(StoredStudy study, Stream<StoredStudy> others) {
        List<StoredStudy> rivals = others.distinct()
                .filter(other -> !other.patientKey().equals(study.patientKey()) && !other.isDiscarded())
                .filter(other -> !other.isHeld() || !other.holdId().equals(study.holdId()))
                .filter(other -> other.isApplicable() || study.isApplicable())
                .toList();
        if (rivals.isEmpty()) {
            return;
        }
        // Always a new one, so that a page which shows fewer patients cannot settle it.
        long hold = holds.open(clock.instant());
        join(study, hold);
        rivals.forEach(rival -> join(rival, hold));
        LOG.warnf("Study %s is held: it arrived under two patients. Settle that on the operations page", study.uid());
    }

    private void join(StoredStudy study, long hold) {
        Optional<Long> earlier = study.holdId();
        if (earlier.isEmpty()) {
            study.hold(hold, clock.instant());
            assembler.refresh(study);
        } else if (earlier.get() != hold) {
            studies.lockHeld(earlier.get()).forEach(member -> member.hold(hold, clock.instant()));
            holds.dissolve(earlier.get());
        }
    }
}
