package org.sonotriage.dicom.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.UUID;
import java.util.regex.Pattern;

/** UIDs under the UUID root, which needs no registration (PS3.5 B.2). */
public final class Uids {
    private static final Pattern FORM = Pattern.compile("[0-9][0-9.]{0,63}");

    public static final String IMPLEMENTATION = derivedFrom("org.sonotriage");

    private Uids() {}

    public static String random() {
        return of(UUID.randomUUID());
    }

    /** The same name always gives the same UID. */
    public static String derivedFrom(String name) {
        return of(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)));
    }

    public static boolean isWellFormed(String uid) {
        return FORM.matcher(uid).matches();
    }

    /** A sender's UID in a form that is safe in a log line or as a file name. */
    public static String printable(String uid) {
        return isWellFormed(uid) ? uid : "malformed-" + derivedFrom(uid);
    }

    private static String of(UUID uuid) {
        return "2.25." + new BigInteger(uuid.toString().replace("-", ""), 16);
    }
}
