package org.sonotriage.delivery;

import java.io.IOException;
import org.sonotriage.dicom.net.DicomClient;

/** By C-STORE. */
public record PacsDestination(DicomClient client) implements Destination {
    @Override
    public void deliver(Parcel parcel) throws IOException {
        try (var file = parcel.open()) {
            client.store(file, parcel.size());
        }
    }

    @Override
    public void test() throws IOException {
        client.echo();
    }

    @Override
    public String toString() {
        return client.peer().toString();
    }
}
