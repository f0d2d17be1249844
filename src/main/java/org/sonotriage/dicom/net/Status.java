package org.sonotriage.dicom.net;

import java.util.Locale;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.SopClass;

/** The answer to a request (PS3.7 C, PS3.4 B.2.3). */
public record Status(int code, String comment) {
    public static final Status SUCCESS = new Status(0, "");

    public static Status outOfResources(String comment) {
        return new Status(0xA700, comment);
    }

    public static Status cannotUnderstand(String comment) {
        return new Status(0xC000, comment);
    }

    /** The peer has it from before. The second code is one that STOW-RS servers give, as 45070. */
    public boolean isDuplicate() {
        return code == 0x0111 || code == 0xB00E;
    }

    /** Warnings count: the object is stored, perhaps with attributes coerced. */
    public boolean isStored() {
        return code == 0 || code == 1 || code == 0x0107 || code == 0x0116 || (code & 0xF000) == 0xB000 || isDuplicate();
    }

    public void requireStored(String peer, String sopClassUid) throws DicomException {
        if (refusesClass()) {
            throw new RefusedClassException(peer + " refused " + SopClass.titleOf(sopClassUid) + " with " + this);
        }
        if (!isStored()) {
            throw new DicomException(peer + ": it answered " + this);
        }
    }

    /** Not supported, or not understood: sending the same again will not help. */
    private boolean refusesClass() {
        return code == 0x0122 || code >> 8 == 0xA9 || code >> 12 == 0xC;
    }

    @Override
    public String toString() {
        String meaning = isStored()
                ? "stored"
                : switch (code >> 8) {
                    case 0xA7 -> "out of resources";
                    case 0xA9 -> "data set does not match SOP class";
                    case 0x01 -> "refused";
                    default -> code >> 12 == 0xC ? "cannot understand" : "failure";
                };
        return String.format(Locale.ROOT, "status %04X (%s)%s", code, meaning, comment.isEmpty() ? "" : ": " + comment);
    }
}
