package org.sonotriage.workflow;

import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Supplier;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.Occupancy;
import org.sonotriage.dicom.net.Rejection;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;

/** Intake by C-STORE. */
final class DicomDoor implements StorageService {
    private final Admission admission;
    private final Intake intake;
    private final Contacts contacts;
    private volatile Supplier<Occupancy> occupancy = () -> new Occupancy(0, 0, 0, 0);

    DicomDoor(Admission admission, Intake intake, Contacts contacts) {
        this.admission = admission;
        this.intake = intake;
        this.contacts = contacts;
    }

    Occupancy occupancy() {
        return occupancy.get();
    }

    @Override
    public void started(Supplier<Occupancy> occupancy) {
        this.occupancy = occupancy;
    }

    @Override
    public Optional<Rejection> screen(Caller caller) {
        Optional<Admission.Refusal> refusal = admission.screen(caller);
        refusal.ifPresentOrElse(
                refused -> contacts.refused(caller.toString(), refused.why(), refused.remedy()),
                () -> contacts.admitted(caller.toString()));
        return refusal.map(Admission.Refusal::rejection);
    }

    @Override
    public void handshakeFailed(InetAddress address, String why) {
        contacts.refused(
                address.getHostAddress(),
                "the TLS handshake failed: " + why,
                "have it use TLS, and for mutual TLS add its certificate's authority to sonotriage.tls.trusted");
    }

    /** Senders stop at the first object that is refused, and the rest of their study would never come. */
    @Override
    public boolean accepts(String sopClassUid) {
        return SopClass.isStorage(sopClassUid);
    }

    @Override
    public Status store(Request request) {
        return intake.take(
                new Sender(request.caller().toString(), admission.declaresBreast(request.caller())),
                new DicomFile.Head(request.sopClassUid(), request.sopInstanceUid(), request.syntax()),
                request.dataSet());
    }
}
