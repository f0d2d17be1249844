package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.Panache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.codec.digest.DigestUtils;
import org.jboss.logging.Logger;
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

/**
 * Takes an object in: the file is synced, then its row committed, and only then is the sender answered. What is not
 * ultrasound is acknowledged and dropped, unless originals are forwarded.
 */
record Intake(Spool spool, Registry registry, boolean forwardsOriginals, Runnable onArrival) {
    private static final Logger LOG = Logger.getLogger(Intake.class);

    Status take(Sender sender, DicomFile.Head head, InputStream dataSet) {
        long start = System.nanoTime();
        Status status;
        try {
            status = forwardsOriginals || Arrival.isUltrasoundClass(head)
                    ? store(sender, head, dataSet)
                    : storeIfWanted(sender, head, dataSet);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            status = Status.outOfResources("not stored: " + Worker.rootCause(e));
        }
        if (status.isStored()) {
            Meters.stage("intake", start);
        } else {
            Meters.failure("intake");
            LOG.warnf(
                    "Answered %s for image %s with %s",
                    Queries.storable(sender.name()), Uids.printable(head.sopInstanceUid()), status);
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
        MessageDigest sha256 = DigestUtils.getSha256Digest();
        var image = new ImageRow();
        Spool.Written file = spool.store(
                DicomFile.head(head.sopClassUid(), head.sopInstanceUid(), head.syntax()),
                new DigestInputStream(dataSet, sha256));
        image.spoolName = file.name();
        image.sha256 = HexFormat.of().formatHex(sha256.digest());
        image.declaredBreast = sender.declaresBreast();
        image.caller = Queries.storable(sender.name());

        DataSet header;
        Optional<String> fault = Optional.empty();
        try {
            DicomFile read = DicomFile.read(spool.path(image.spoolName));
            header = read.dataSet();
            if (read.framing() == Framing.CUT_SHORT) {
                fault = Optional.of("the data is truncated: it ends within the pixel data");
            }
        } catch (DicomException e) {
            header = DamagedDataException.readablePart(e);
            fault = Optional.of(String.valueOf(e.getMessage()));
        }
        boolean ultrasound = Arrival.mayBeUltrasound(head, header, fault.isEmpty());
        boolean wanted = ultrasound || forwardsOriginals;
        // The study keeps an image that cannot be read as failed, so that it cannot pass as routine. The sender is
        // told only where that is worth a stall: of an image that is damaged, or of which we lack the end.
        boolean cutOff = Files.size(spool.path(image.spoolName)) > Limits.OBJECT_BYTES;
        Optional<String> damage =
                fault.filter(any -> cutOff || (ultrasound && head.syntax().isReadable()));
        Optional<String> flaw = flawInUids(head, header);
        keepIfNew(
                new Arrival(image, header, damage.isEmpty()),
                file,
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

    private void keepIfNew(Arrival arrival, Spool.Written file, boolean wanted) throws IOException {
        // Set before the commit: if that throws, it may still have happened, so the file must stay.
        var kept = new AtomicBoolean();
        try {
            if (wanted) {
                QuarkusTransaction.requiringNew().run(() -> {
                    if (registry.enter(arrival)) {
                        // The disk has worked while the database did. Only the commit must come after it.
                        Panache.getEntityManager().flush();
                        file.synced().join();
                        kept.set(true);
                    }
                });
                onArrival.run();
            }
        } finally {
            if (!kept.get()) {
                Files.delete(spool.path(file.name()));
            }
        }
    }
}
