package org.sonotriage.workflow;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.io.input.BoundedInputStream;
import org.sonotriage.delivery.DurableFiles;
import org.sonotriage.dicom.data.Limits;

/** Received objects, byte for byte, under names of our own: nothing that a sender writes reaches a path. */
record Spool(Path folder) {
    /** Returns once the file would survive a power cut. It stops just past the size limit, which reading then refuses. */
    String store(byte[] head, InputStream dataSet) throws IOException {
        String id = UUID.randomUUID().toString();
        String name = id.substring(0, 2) + "/" + id + ".dcm";
        InputStream bounded = BoundedInputStream.builder()
                .setInputStream(dataSet)
                .setMaxCount(Limits.OBJECT_BYTES)
                .get();
        DurableFiles.write(path(name), new SequenceInputStream(new ByteArrayInputStream(head), bounded));
        return name;
    }

    Path path(String name) {
        return folder.resolve(name);
    }
}
