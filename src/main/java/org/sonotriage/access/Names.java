package org.sonotriage.access;

import java.util.Locale;
import org.sonotriage.Mistake;

/** The names of users and tokens. They stand in addresses and in the audit trail. */
final class Names {
    private Names() {}

    static String folded(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }

    static String checked(String typed) {
        String name = folded(typed);
        if (!name.matches("[a-z0-9][a-z0-9._@-]{0,63}")) {
            throw new Mistake("A name starts with a letter or digit, and has up to 64 of a-z, 0-9 and . _ @ -");
        }
        return name;
    }
}
