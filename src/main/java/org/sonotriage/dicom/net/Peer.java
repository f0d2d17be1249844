package org.sonotriage.dicom.net;

import java.util.regex.Pattern;

/** Another application entity that can be called. */
public record Peer(String aeTitle, String host, int port) {
    private static final Pattern FORM = Pattern.compile("([ -\\[\\]-~]{1,16})@([^@\\s]+):([0-9]{1,5})");

    /** Reads {@code AET@HOST:PORT}. */
    public static Peer parse(String text) {
        var parts = FORM.matcher(text.strip());
        int port = parts.matches() ? Integer.parseInt(parts.group(3)) : 0;
        if (port < 1 || port > 65535) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not AET@HOST:PORT, with an AE title of at most 16 characters");
        }
        return new Peer(parts.group(1), parts.group(2), port);
    }

    @Override
    public String toString() {
        return aeTitle + "@" + host + ":" + port;
    }
}
