package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;

/** Completes what database format 1 stored, with what only the files can tell. */
record Upgrade(Assembler assembler) {
    void run() {
        while (QuarkusTransaction.requiringNew().call(this::completeNext)) {}
    }

    private boolean completeNext() throws IOException {
        Optional<StudyRow> next = Queries.first(
                StudyRow.class, "select * from study where header is null order by id limit 1 for no key update");
        if (next.isPresent()) {
            complete(next.get());
        }
        return next.isPresent();
    }

    private void complete(StudyRow study) throws IOException {
        study.describe(new DataSet().put(Tag.STUDY_INSTANCE_UID, study.uid));
        for (ImageRow image : ImageRow.inOrderOfArrival(study.id)) {
            try {
                DataSet header = DicomFile.headerOf(assembler.spool().path(image.spoolName));
                study.describe(header);
                image.scanner = new Arrival(image, header, true).scanner();
            } catch (IOException e) {
                // A lost file already counts as failed, and the others describe the study.
            }
        }
        for (OutboxRow result : OutboxRow.<OutboxRow>list("studyId", study.id)) {
            result.naming(DicomFile.read(ByteBuffer.wrap(Objects.requireNonNull(result.content))));
        }
        assembler.refresh(study);
        study.announced = study.closeAt == null ? study.priority : null;
    }
}
