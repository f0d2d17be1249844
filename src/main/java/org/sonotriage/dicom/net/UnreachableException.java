package org.sonotriage.dicom.net;

import java.io.IOException;

/** The destination takes nothing at present, whatever is sent. */
public final class UnreachableException extends IOException {
    public UnreachableException(String message) {
        super(message);
    }

    public UnreachableException(String message, Throwable cause) {
        super(message, cause);
    }
}
