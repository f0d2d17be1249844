package org.sonotriage.dicom.net;

import org.sonotriage.dicom.data.DicomException;

/** The peer is up, but does not take this kind of object. */
public final class RefusedClassException extends DicomException {
    public RefusedClassException(String message) {
        super(message);
    }
}
