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
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.scan.Signature;

/** Takes an object in: the file is synced, then its row committed, and only then is the sender answered. */
record Intake(Spool spool, Registry registry, Runnable onArrival) {
    private static final Logger LOG = Logger.getLogger(Intake.class);

    Status take(Sender sender, DicomFile.Head head, InputStream dataSet) {
        long start = System.nanoTime();
        Status status;
        try {
            Optional<String> obstacle = spool.obstacle();
            status = obstacle.isPresent() ? Status.outOfResources(obstacle.get()) : store(sender, head, dataSet);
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

    private Status store(Sender sender, DicomFile.Head head, InputStream dataSet) throws IOException {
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
        Status status;
        try {
            header = DicomFile.read(spool.path(image.spoolName)).dataSet();
            status = Status.SUCCESS;
        } catch (DicomException e) {
            // The sender is told, and the study keeps the image as failed, so that it cannot pass as routine.
            header = DamagedDataException.readablePart(e);
            status = Status.cannotUnderstand(String.valueOf(e.getMessage()));
        }
        Optional<String> flaw = flawInUids(head, header);
        keepIfNew(new Arrival(image, header, status.isStored()), file, flaw.isEmpty() && !Signature.isOn(header));
        return flaw.isPresent() && status.isStored() ? Status.cannotUnderstand(flaw.get()) : status;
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
