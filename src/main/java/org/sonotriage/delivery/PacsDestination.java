package org.sonotriage.delivery;

import java.io.IOException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.DicomClient;

/** By C-STORE. */
public record PacsDestination(DicomClient client) implements Destination {
    @Override
    public void deliver(DicomFile object) throws IOException {
        client.store(object);
    }

    @Override
    public String toString() {
        return client.peer().toString();
    }
}
