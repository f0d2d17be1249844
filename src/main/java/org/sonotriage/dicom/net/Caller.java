package org.sonotriage.dicom.net;

import java.net.InetAddress;

/** Who asks for an association, and for which of our AE titles. */
public record Caller(String aeTitle, InetAddress address, String calledAeTitle) {
    @Override
    public String toString() {
        return aeTitle + "@" + address.getHostAddress();
    }
}
