package org.sonotriage;

/** Something that the user can put right. The message names the cause and, where it can, the cure, but no patient. */
public class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Mistake(String message) {
        super(message);
    }

    public Mistake(String message, Throwable cause) {
        super(message, cause);
    }

    public static void unless(boolean condition, String message) {
        if (!condition) {
            throw new Mistake(message);
        }
    }

    /** What was asked for is not there. */
    public static final class NotFound extends Mistake {
        private static final long serialVersionUID = 1;

        public NotFound(String message) {
            super(message);
        }
    }
}
