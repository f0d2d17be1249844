package org.sonotriage.delivery;

import java.io.IOException;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.dicom.net.UnreachableException;

/** Somewhere that results go. Neither its {@code toString} nor its failures hold a secret or a patient's details. */
public interface Destination {
    /**
     * Returns only once the parcel is safe there.
     *
     * @throws UnreachableException if no other parcel would have fared better
     * @throws RefusedClassException if it does not take this kind of object
     */
    void deliver(Parcel parcel) throws IOException;

    /** Tries the way there, and delivers nothing. */
    void test() throws IOException;
}
