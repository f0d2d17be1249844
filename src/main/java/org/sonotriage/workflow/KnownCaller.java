package org.sonotriage.workflow;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.sonotriage.dicom.net.Caller;

/** A sender that the administrator has listed. */
public record KnownCaller(String aeTitle, String host) {
    /** Reads {@code AET@HOST}. */
    public static KnownCaller parse(String text) {
        String[] parts = text.strip().split("@", -1);
        if (parts.length != 2
                || !parts[0].matches(".{1,16}")
                || !parts[1].matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}")) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not AET@HOST, with an AE title of at most 16 characters");
        }
        return new KnownCaller(parts[0], parts[1]);
    }

    boolean is(Caller caller) {
        try {
            return aeTitle.equals(caller.aeTitle())
                    && Arrays.asList(InetAddress.getAllByName(host)).contains(caller.address());
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
