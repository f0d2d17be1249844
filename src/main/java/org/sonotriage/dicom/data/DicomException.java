package org.sonotriage.dicom.data;

import java.io.IOException;

/** Data or a peer that breaks the standard or a stated limit. The message is a sentence for the user. */
public class DicomException extends IOException {
    public DicomException(String message) {
        super(message);
    }

    public DicomException(String message, Throwable cause) {
        super(message, cause);
    }
}
