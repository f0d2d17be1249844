package org.sonotriage.access;

/** What someone may do. docs/security.md has the table. */
public enum Role {
    READER,
    ADMINISTRATOR,
    /** For tokens only: it stores images, and sees nothing. */
    SENDER;

    /** For annotations, which take only constants. */
    public static final String ADMINISTRATORS = "ADMINISTRATOR";
}
