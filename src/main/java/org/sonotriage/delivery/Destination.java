package org.sonotriage.delivery;

import java.io.IOException;
import org.sonotriage.dicom.data.DicomFile;

/** Somewhere that results go. */
public interface Destination {
    /** Returns only once the object is safe there. Handing over the same object again changes nothing. */
    void deliver(DicomFile object) throws IOException;
}
