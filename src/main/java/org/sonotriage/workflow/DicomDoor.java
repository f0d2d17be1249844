package org.sonotriage.workflow;

import java.net.InetAddress;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.Rejection;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;
import org.sonotriage.scan.Eligibility;

/** Intake by C-STORE. */
record DicomDoor(Admission admission, Intake intake, Contacts contacts, boolean forwardsOriginals)
        implements StorageService {
    private static final String STORAGE_CLASSES = "1.2.840.10008.5.1.4.1.1.";

    /** A PACS that forwards whole studies sends these too, ours among them, and would stall on a refusal. */
    private static final Set<SopClass> RESULT_CLASSES = EnumSet.of(
            SopClass.SEGMENTATION,
            SopClass.COMPREHENSIVE_SR,
            SopClass.KEY_OBJECT_SELECTION,
            SopClass.GREY_PRESENTATION_STATE,
            SopClass.COLOUR_PRESENTATION_STATE);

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

    /** A scanner that sends to us alone would lose whatever we refuse. */
    @Override
    public boolean accepts(String sopClassUid) {
        return (forwardsOriginals && sopClassUid.startsWith(STORAGE_CLASSES))
                || SopClass.of(sopClassUid)
                        .filter(each -> Eligibility.ULTRASOUND_CLASSES.contains(each)
                                || Eligibility.CAPTURE_CLASSES.contains(each)
                                || RESULT_CLASSES.contains(each))
                        .isPresent();
    }

    @Override
    public Status store(Request request) {
        return intake.take(
                new Sender(request.caller().toString(), admission.declaresBreast(request.caller())),
                new DicomFile.Head(request.sopClassUid(), request.sopInstanceUid(), request.syntax()),
                request.dataSet());
    }
}
