package org.sonotriage.worklist;

/** What was asked for is not there. The message is a sentence for the user. */
public final class Missing extends RuntimeException {
    private static final long serialVersionUID = 1;

    Missing(String sentence) {
        super(sentence);
    }
}
