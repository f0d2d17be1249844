package org.sonotriage.workflow;

import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.sonotriage.study.Priority;

/** Stops studies that disagree about the patient, until a person has said who is right. */
record Holds(Assembler assembler, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Holds.class);

    /** For a study that is new, has just turned out to show a breast, or comes back from being discarded. */
    void checkWhole(StudyRow study) {
        hold(study, Queries.list(Long.class, """
                select id from study where uid = ?2 and id <> ?1
                union select theirs.study_id from image mine join image theirs using (sop_instance_uid)
                where mine.study_id = ?1 and theirs.study_id <> ?1 and sop_instance_uid <> ''""", study.id, study.uid));
    }

    /** A resend under a corrected patient may have a new Study Instance UID too. */
    void checkImage(StudyRow study, List<ImageRow> namesakes) {
        hold(study, namesakes.stream().map(image -> image.studyId).distinct().toList());
    }

    /** If the patient was corrected half way through an examination, this study is only part of it. */
    static boolean lacksImagesOfAnotherPatient(StudyRow study) {
        return Queries.exists("""
                select from study join image on study_id = study.id where uid = ?2 and study.id <> ?1
                and sop_instance_uid not in (select sop_instance_uid from image where study_id = ?1)""", study.id, study.uid);
    }

    private void hold(StudyRow study, List<Long> candidates) {
        List<StudyRow> rivals = candidates.stream()
                .flatMap(id -> StudyRow.lock(id).stream())
                .filter(other -> !other.patientKey.equals(study.patientKey) && other.discardedAt == null)
                .filter(other -> other.holdId == null || !other.holdId.equals(study.holdId))
                // Nothing is ever sent for other organs, so nobody need be troubled with those.
                .filter(other -> other.priority != Priority.NOT_APPLICABLE || study.priority != Priority.NOT_APPLICABLE)
                .toList();
        if (rivals.isEmpty()) {
            return;
        }
        long hold = Objects.requireNonNullElseGet(study.holdId, this::open);
        join(study, hold);
        rivals.forEach(rival -> join(rival, hold));
        LOG.warnf("Study %s is held: it arrived under two patients. Settle that on the operations page", study.uid);
    }

    private long open() {
        return Queries.first(Long.class, "insert into hold (opened_at) values (?1) returning id", clock.instant())
                .orElseThrow();
    }

    private void join(StudyRow study, long hold) {
        Long earlier = study.holdId;
        if (earlier == null) {
            study.holdId = hold;
            study.raisedAt = clock.instant();
            assembler.refresh(study);
        } else if (earlier != hold) {
            StudyRow.lockHeld(earlier).forEach(member -> member.holdId = hold);
            Queries.update("delete from hold where id = ?1", earlier);
        }
    }
}
