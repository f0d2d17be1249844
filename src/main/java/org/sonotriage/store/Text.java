package org.sonotriage.store;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** For what senders and peers write. */
public final class Text {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");

    private Text() {}

    /** In a form that a column takes, and that a log line or a page can show. */
    public static String storable(String text) {
        return StringUtils.left(UNPRINTABLE.matcher(text).replaceAll(" ").strip(), 256);
    }
}
