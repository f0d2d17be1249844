package org.sonotriage.dicom.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** For servers that must be told their port before they start. */
public final class Ports {
    private Ports() {}

    /** On loopback, and free at this moment only. */
    public static int free() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
