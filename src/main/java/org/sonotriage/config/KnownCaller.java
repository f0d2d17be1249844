package org.sonotriage.config;

import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.sonotriage.Mistake;
import org.sonotriage.dicom.net.Caller;

/** A sender that the administrator has listed, by host or by network. */
public record KnownCaller(String aeTitle, String host) {
    /** Reads {@code AET@HOST} or {@code AET@ADDRESS/BITS}. */
    public static KnownCaller parse(String text) {
        String[] parts = text.strip().split("@", -1);
        if (parts.length != 2 || !parts[0].matches(".{1,16}") || !isHostOrNetwork(parts[1])) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not AET@HOST or AET@ADDRESS/BITS, with an AE title of at most 16 characters");
        }
        return new KnownCaller(parts[0], parts[1]);
    }

    public void requireResolvable() {
        if (!host.contains("/") && new InetSocketAddress(host, 0).isUnresolved()) {
            throw new Mistake("the host name in " + this + " is not known, so that caller is refused");
        }
    }

    boolean is(Caller caller) {
        try {
            return aeTitle.equals(caller.aeTitle())
                    && (host.contains("/")
                            ? Inet.parseCidrAddress(host).matches(caller.address())
                            : Arrays.asList(InetAddress.getAllByName(host)).contains(caller.address()));
        } catch (UnknownHostException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return aeTitle + "@" + host;
    }

    private static boolean isHostOrNetwork(String text) {
        return text.contains("/")
                ? Inet.parseCidrAddress(text) != null
                : text.matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}");
    }
}
