package org.sonotriage.dicom.data;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Value representations (PS3.5 6.2). */
public enum Vr {
    AE,
    AS,
    AT,
    CS,
    DA,
    DS,
    DT,
    FD,
    FL,
    IS,
    LO,
    LT,
    OB,
    OD,
    OF,
    OL,
    OV,
    OW,
    PN,
    SH,
    SL,
    SQ,
    SS,
    ST,
    SV,
    TM,
    UC,
    UI,
    UL,
    UN,
    UR,
    US,
    UT,
    UV;

    private static final Map<Integer, Vr> BY_LETTERS = Arrays.stream(values())
            .collect(Collectors.toMap(vr -> vr.name().charAt(0) << 8 | vr.name().charAt(1), vr -> vr));

    public static Optional<Vr> of(byte first, byte second) {
        return Optional.ofNullable(BY_LETTERS.get(first << 8 | second));
    }

    public boolean hasLongLength() {
        return switch (this) {
            case OB, OD, OF, OL, OV, OW, SQ, SV, UC, UN, UR, UT, UV -> true;
            default -> false;
        };
    }

    /** The bytes that change places between big and little endian. */
    public int wordSize() {
        return switch (this) {
            case AT, OW, SS, US -> 2;
            case FL, OF, OL, SL, UL -> 4;
            case FD, OD, OV, SV, UV -> 8;
            default -> 1;
        };
    }

    byte padding() {
        return (byte) (this == UI || this == OB || this == UN ? 0 : ' ');
    }
}
