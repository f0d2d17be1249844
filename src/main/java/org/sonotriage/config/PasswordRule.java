package org.sonotriage.config;

import static java.nio.charset.StandardCharsets.UTF_8;

/** For every password that a person chooses. */
public final class PasswordRule {
    public static final String IN_WORDS = "at least 12 characters and at most 72 bytes";

    private PasswordRule() {}

    /** Bcrypt reads no more than 72 bytes. */
    public static boolean admits(String password) {
        return password.length() >= 12 && password.getBytes(UTF_8).length <= 72;
    }
}
