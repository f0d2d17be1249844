package org.sonotriage.workflow;

/** An action that does not apply, with a sentence for the person who asked. */
public final class ActionRefused extends RuntimeException {
    ActionRefused(String message) {
        super(message);
    }
}
