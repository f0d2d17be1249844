package org.sonotriage.access;

/** Something was not done. The message is a sentence for the user, and names no patient. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Refusal(String sentence) {
        super(sentence);
    }
}
