package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.jboss.logging.Logger;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.Rejection;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Signature;
import org.sonotriage.scan.Source;

/** Takes an object in: the file is synced, then its row committed, and only then is the sender answered. */
record Intake(Admission admission, Spool spool, Duration quietPeriod, Clock clock, Runnable onArrival)
        implements StorageService {
    private static final Logger LOG = Logger.getLogger(Intake.class);

    /** A PACS that forwards whole studies sends these too, ours among them, and would stall on a refusal. */
    private static final Set<SopClass> RESULT_CLASSES = EnumSet.of(
            SopClass.SEGMENTATION,
            SopClass.COMPREHENSIVE_SR,
            SopClass.KEY_OBJECT_SELECTION,
            SopClass.GREY_PRESENTATION_STATE,
            SopClass.COLOUR_PRESENTATION_STATE);

    @Override
    public Optional<Rejection> screen(Caller caller) {
        return admission.screen(caller);
    }

    @Override
    public boolean accepts(String sopClassUid) {
        return SopClass.of(sopClassUid)
                .filter(each -> Eligibility.ULTRASOUND_CLASSES.contains(each)
                        || Eligibility.CAPTURE_CLASSES.contains(each)
                        || RESULT_CLASSES.contains(each))
                .isPresent();
    }

    @Override
    public Status store(Request request) {
        Status status;
        try {
            status = take(request);
        } catch (IOException | RuntimeException e) {
            status = Status.outOfResources("not stored: " + Worker.rootCause(e));
        }
        if (!status.isStored()) {
            LOG.warnf(
                    "Answered %s for image %s with %s",
                    request.caller(), Uids.printable(request.sopInstanceUid()), status);
        }
        return status;
    }

    private Status take(Request request) throws IOException {
        MessageDigest sha256 = DigestUtils.getSha256Digest();
        var image = new ImageRow();
        image.spoolName = spool.store(
                DicomFile.head(request.sopClassUid(), request.sopInstanceUid(), request.syntax()),
                new DigestInputStream(request.dataSet(), sha256));
        image.sha256 = HexFormat.of().formatHex(sha256.digest());
        image.declaredBreast = admission.declaresBreast(request.caller());
        image.caller = request.caller().toString();
        DataSet header;
        Status status;
        try {
            header = DicomFile.read(spool.path(image.spoolName)).dataSet();
            status = Source.of(header).studyUid().isEmpty()
                    ? Status.cannotUnderstand("it has no Study Instance UID")
                    : Status.SUCCESS;
        } catch (DicomException e) {
            // The sender is told, and the study keeps the image as failed, so that it cannot pass as routine.
            header = DamagedDataException.readablePart(e);
            status = Status.cannotUnderstand(String.valueOf(e.getMessage()));
        }
        keepIfNew(image, header);
        return status;
    }

    private void keepIfNew(ImageRow image, DataSet header) throws IOException {
        Source source = Source.of(header);
        boolean wanted = !source.studyUid().isEmpty() && !Signature.isOn(header);
        // If the transaction throws, the commit may still have happened, so the file stays.
        if (wanted && QuarkusTransaction.requiringNew().call(() -> insert(image, source))) {
            onArrival.run();
        } else {
            Files.delete(spool.path(image.spoolName));
        }
    }

    private boolean insert(ImageRow image, Source source) {
        StudyRow study = StudyRow.lockFor(source);
        image.studyId = study.id;
        image.receivedAt = clock.instant();
        Optional<ImageRow> earlier = image.earlierCopy();
        // Sending an image again is how an administrator retries one that failed.
        if (earlier.map(ImageRow::hasFailed).orElse(true)) {
            ImageRow due = earlier.orElse(image);
            due.analyseAgain(image.receivedAt);
            due.persist();
            study.closeAt = image.receivedAt.plus(quietPeriod);
        }
        return earlier.isEmpty();
    }
}
