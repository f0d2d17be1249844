package org.sonotriage.delivery;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.net.UnreachableException;

/** As {@code STUDY UID/MODALITY-INSTANCE UID.dcm} under a folder. Other content under that name gets a suffix. */
public record FolderDestination(Path folder) implements Destination {
    public void deliver(DicomFile object) throws IOException {
        deliver(Parcel.of(object.toBytes()));
    }

    @Override
    public void deliver(Parcel parcel) throws IOException {
        DataSet header = headerOf(parcel);
        String modality = header.text(Tag.MODALITY);
        String name = (modality.matches("[A-Z0-9_]{1,16}") ? modality : "OT") + "-"
                + Uids.printable(header.text(Tag.SOP_INSTANCE_UID));
        try {
            write(parcel, folderOf(header.text(Tag.STUDY_INSTANCE_UID)), name);
        } catch (IOException e) {
            test();
            throw new IOException("cannot write to " + folder + ": " + explain(e), e);
        }
    }

    @Override
    public void test() throws UnreachableException {
        Path probe = folder.resolve(".test-" + UUID.randomUUID());
        try {
            DurableFiles.write(probe, new ByteArrayInputStream(new byte[1]));
            Files.delete(probe);
        } catch (IOException e) {
            // The same words each time, so without the probe's name.
            String why = explain(e).replace(probe.getFileName().toString(), "");
            throw new UnreachableException("the folder " + folder + " is not writable: " + why, e);
        }
    }

    public Path folderOf(String studyUid) {
        return folder.resolve(Uids.printable(studyUid));
    }

    @Override
    public String toString() {
        return folder.toString();
    }

    private static void write(Parcel parcel, Path study, String name) throws IOException {
        String unique;
        try (var content = parcel.open()) {
            unique = name + "-" + DigestUtils.sha256Hex(content).substring(0, 16);
        }
        Path hidden = study.resolve("." + unique);
        try (var content = parcel.open()) {
            DurableFiles.write(hidden, content);
        }
        Path usual = study.resolve(name + ".dcm");
        boolean taken = Files.exists(usual) && Files.mismatch(usual, hidden) >= 0;
        DurableFiles.rename(hidden, taken ? study.resolve(unique + ".dcm") : usual);
    }

    /** A damaged original is passed on all the same. */
    private static DataSet headerOf(Parcel parcel) throws IOException {
        try {
            return parcel.asDicom().dataSet();
        } catch (DamagedDataException e) {
            return DamagedDataException.readablePart(e);
        }
    }

    private static String explain(IOException failure) {
        if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + " is not a folder";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }
}
