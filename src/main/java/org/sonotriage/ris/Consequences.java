package org.sonotriage.ris;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.sonotriage.access.Audit;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.store.ris.Fact;
import org.sonotriage.store.ris.Facts;
import org.sonotriage.store.ris.RisStudies;
import org.sonotriage.study.Priority;
import org.sonotriage.workflow.intake.RisFollower;

/** What follows for studies from what the RIS has said. Each study has a transaction of its own. */
@Singleton
record Consequences(
        Facts facts, RisStudies found, StudyRepository studies, RisFollower follower, Audit audit, Clock clock) {
    /** As the row and the audit trail name it. */
    static final String RIS = "RIS";

    /** In the transaction that notes the facts. Once it is committed, an analyst may apply them before we do. */
    Map<Long, DataSet> patientsBefore(List<Fact> stated) {
        return studiesOf(stated).stream()
                .flatMap(id -> studies.findByIdOptional(id).stream())
                .collect(Collectors.toMap(StoredStudy::id, Consequences::patientOf));
    }

    void of(List<Fact> stated, Map<Long, DataSet> patientsBefore, String caller) {
        studiesOf(stated)
                .forEach(id -> withLocked(id, study -> {
                    DataSet before = patientsBefore.getOrDefault(id, patientOf(study));
                    follower.hear(study);
                    if (!patientOf(study).equals(before)) {
                        audit.recordOnceFor(RIS, caller, Audit.Event.UPDATED_PATIENT, study.uid());
                    }
                    close(study, caller);
                }));
    }

    /** For the studies whose report came first, or while they were held or receiving. */
    void closeCovered() {
        found.covered().forEach(id -> withLocked(id, study -> close(study, "")));
    }

    /**
     * A final report closes the row until the examination has come whole. But it does not answer a HIGH that came after
     * it, which its author cannot have seen.
     */
    private void close(StoredStudy study, String caller) {
        Optional<Instant> answered = study.ris().covers();
        if (answered.isEmpty() || !study.isInPlay()) {
            return;
        }
        Instant asSeen = study.priority() == Priority.HIGH
                ? answered.get()
                : study.attention().raisedAt();
        if (study.markRead(RIS, asSeen, clock.instant())) {
            audit.recordOnceFor(RIS, caller, Audit.Event.CLOSED_BY_RIS, study.uid());
        }
        if (!study.isReceiving()) {
            study.ris().endCover();
        }
    }

    private List<Long> studiesOf(List<Fact> stated) {
        return stated.stream()
                .map(fact -> Map.entry(fact.patientId(), fact.accession()))
                .distinct()
                .flatMap(order -> found.of(facts.idsMergedWith(order.getKey()), order.getValue()).stream())
                .distinct()
                .toList();
    }

    private static DataSet patientOf(StoredStudy study) {
        return new DataSet()
                .copy(study.attributes(), Tag.PATIENT_ID, Tag.PATIENT_NAME, Tag.PATIENT_BIRTH_DATE, Tag.PATIENT_SEX);
    }

    private void withLocked(long id, Consumer<StoredStudy> action) {
        QuarkusTransaction.requiringNew().run(() -> studies.lock(id).ifPresent(action));
    }
}
