package org.sonotriage.delivery;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;

/** As {@code STUDY UID/MODALITY-INSTANCE UID.dcm} under a folder. */
public record FolderDestination(Path folder) implements Destination {
    @Override
    public void deliver(DicomFile object) throws IOException {
        Path file = folderOf(object.dataSet().text(Tag.STUDY_INSTANCE_UID))
                .resolve(object.dataSet().text(Tag.MODALITY) + "-" + object.sopInstanceUid() + ".dcm");
        DurableFiles.write(file, new ByteArrayInputStream(object.toBytes()));
    }

    public Path folderOf(String studyUid) {
        return folder.resolve(Uids.printable(studyUid));
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
