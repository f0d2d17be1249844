package org.sonotriage.dicom.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;

/** For servers that must be told their port before they start. A port is free on loopback, and at this moment only. */
public final class Ports {
    public static final int LOWEST = 26_000;

    /** Below the range that the system hands out, where any new connection could take the port meanwhile. */
    private static final int HIGHEST = 32_000;

    private static final int TRIES = 100;

    private Ports() {}

    public static int free() throws IOException {
        return freeBetween(LOWEST, HIGHEST)
                .orElseThrow(() -> new IOException("no port between " + LOWEST + " and " + HIGHEST + " can be opened"));
    }

    public static OptionalInt freeBetween(int from, int to) {
        return ThreadLocalRandom.current()
                .ints(TRIES, from, to)
                .filter(Ports::isFree)
                .findFirst();
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
