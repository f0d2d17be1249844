package org.sonotriage.workflow.intake;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import org.sonotriage.config.Routes;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.Preview;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.scan.Signature;
import org.sonotriage.store.Text;
import org.sonotriage.store.files.Spool;
import org.sonotriage.store.pull.Pulls;
import org.sonotriage.workflow.workers.Burst;
import org.sonotriage.workflow.workers.Meters;
import org.sonotriage.workflow.workers.Worker;

/**
 * Takes an object in: the file is synced, then its row committed, and only then is the sender answered. What is not
 * ultrasound is acknowledged and dropped, unless originals are forwarded.
 */
@Singleton
record Intake(Spool spool, ArrivalRecorder recorder, Routes routes, Burst burst, Pulls pulls, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Intake.class);

    Status take(Sender sender, DicomFile.Head head, InputStream dataSet) {
        long start = System.nanoTime();
        Status status;
        try {
            status = routes.forwardOriginals() || Arrival.isUltrasoundClass(head)
                    ? store(sender, head, dataSet)
                    : storeIfWanted(sender, head, dataSet);
            if (sender.isSource() && status.isStored()) {
                QuarkusTransaction.requiringNew().run(() -> pulls.noteReceived(head.sopInstanceUid(), clock.instant()));
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            status = Status.outOfResources("not stored: " + Worker.rootCause(e));
        }
        if (status.isStored()) {
            Meters.stage("intake", start);
        } else {
            Meters.failure("intake");
            LOG.warnf(
                    "Answered %s for image %s with %s",
                    Text.storable(sender.name()), Uids.printable(head.sopInstanceUid()), status);
        }
        return status;
    }

    /** Most objects tell by their first bytes that they need not touch the disk. */
    private Status storeIfWanted(Sender sender, DicomFile.Head head, InputStream dataSet) throws IOException {
        Preview preview = Preview.until(header -> header.has(Tag.MODALITY), head.syntax(), dataSet);
        boolean telling = preview.ended() || preview.header().has(Tag.MODALITY);
        return telling && !Arrival.mayBeUltrasound(head, preview.header(), false)
                ? Status.SUCCESS
                : store(sender, head, preview.dataSet());
    }

    private Status store(Sender sender, DicomFile.Head head, InputStream dataSet) throws IOException {
        Optional<String> obstacle = spool.obstacle();
        if (obstacle.isPresent()) {
            return Status.outOfResources(obstacle.get());
        }
        Spool.Written file =
                spool.store(DicomFile.head(head.sopClassUid(), head.sopInstanceUid(), head.syntax()), dataSet);
        Path path = spool.path(file.name());

        DataSet header;
        Optional<String> fault = Optional.empty();
        try {
            DicomFile read = DicomFile.map(path);
            header = read.dataSet();
            if (read.framing() == Framing.CUT_SHORT) {
                fault = Optional.of("the data is truncated: it ends within the pixel data");
            }
        } catch (DicomException e) {
            header = DamagedDataException.readablePart(e);
            fault = Optional.of(String.valueOf(e.getMessage()));
        }
        boolean ultrasound = Arrival.mayBeUltrasound(head, header, fault.isEmpty());
        boolean wanted = ultrasound || routes.forwardOriginals();
        // The study keeps an image that cannot be read as failed, so that it cannot pass as routine. The sender is
        // told only where that is worth a stall: of an image that is damaged, or of which we lack the end.
        boolean cutOff = Files.size(path) > Limits.OBJECT_BYTES;
        Optional<String> damage =
                fault.filter(any -> cutOff || (ultrasound && head.syntax().isReadable()));
        Optional<String> flaw = flawInUids(head, header);
        keepIfNew(
                new Arrival(sender, file, header, damage.isEmpty()),
                wanted && flaw.isEmpty() && !Signature.isOn(header));
        return damage.or(() -> flaw)
                .filter(any -> wanted)
                .map(Status::cannotUnderstand)
                .orElse(Status.SUCCESS);
    }

    /** A sloppy UID must not cost a study. One that looks like a path is no mistake, and must not reach the PACS. */
    private static Optional<String> flawInUids(DicomFile.Head head, DataSet header) {
        String study = header.text(Tag.STUDY_INSTANCE_UID);
        if (study.isEmpty()) {
            return Optional.of("it has no Study Instance UID");
        }
        String uids = study
                + header.text(Tag.SERIES_INSTANCE_UID)
                + header.text(Tag.SOP_INSTANCE_UID)
                + head.sopInstanceUid();
        return uids.contains("/") || uids.contains("\\")
                ? Optional.of("one of its UIDs holds a slash")
                : Optional.empty();
    }

    private void keepIfNew(Arrival arrival, boolean wanted) throws IOException {
        // Set before the commit: if that throws, it may still have happened, so the file must stay.
        var kept = new AtomicBoolean();
        try {
            if (wanted) {
                QuarkusTransaction.requiringNew().call(() -> {
                    if (recorder.record(arrival)) {
                        arrival.file().synced().join();
                        kept.set(true);
                    }
                    return kept;
                });
                burst.noteArrival();
            }
        } finally {
            if (!kept.get()) {
                Files.deleteIfExists(spool.path(arrival.file().name()));
            }
        }
    }
}
