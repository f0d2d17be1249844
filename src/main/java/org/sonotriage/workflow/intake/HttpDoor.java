package org.sonotriage.workflow.intake;

import jakarta.inject.Singleton;
import java.io.InputStream;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.net.Status;

/** Intake by STOW-RS, for a sender whose token has been checked. */
@Singleton
public record HttpDoor(Intake intake, CallNotes calls) {
    /** Success means durable. */
    public Status store(Sender sender, DicomFile.Head head, InputStream dataSet) {
        calls.admitted(sender.name());
        return SopClass.isStorage(head.sopClassUid())
                ? intake.take(sender, head, dataSet)
                : new Status(0x0122, "this node does not take " + SopClass.titleOf(head.sopClassUid()));
    }
}
