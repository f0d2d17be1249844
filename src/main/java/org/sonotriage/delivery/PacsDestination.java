package org.sonotriage.delivery;

import java.io.IOException;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.DicomClient;

/** By C-STORE. */
public record PacsDestination(DicomClient client) implements Destination {
    @Override
    public void deliver(Parcel parcel) throws IOException {
        var encodings = Encodings.of(parcel);
        DicomFile.Head head = encodings.head();
        try {
            client.store(head, encodings::in);
        } catch (DicomException e) {
            if (!encodings.isSloppy()) {
                throw e;
            }
            client.store(
                    new DicomFile.Head(head.sopClassUid(), head.sopInstanceUid(), encodings.writableSyntax()),
                    encodings::anewIn);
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
