package org.sonotriage.store;

/** For what senders and peers write. */
public final class Text {
    private Text() {}

    /** In a form that a column takes, and that a log line or a page can show. */
    public static String storable(String text) {
        return "%.256s".formatted(text.replaceAll("[\\p{Cc}\\p{Cs}]", " ").strip());
    }
}
