package org.sonotriage.dicom.pixel.samples;

import java.util.Locale;
import org.sonotriage.dicom.data.DicomException;

/** Photometric Interpretation (PS3.3 C.7.6.3.1.2). */
public enum Photometric {
    MONOCHROME1,
    MONOCHROME2,
    PALETTE_COLOR,
    RGB,
    YBR_FULL,
    YBR_FULL_422,
    YBR_PARTIAL_420,
    YBR_PARTIAL_422,
    YBR_ICT,
    YBR_RCT;

    static Photometric of(String term) throws DicomException {
        try {
            return valueOf(term.toUpperCase(Locale.ROOT).replace(' ', '_'));
        } catch (IllegalArgumentException e) {
            throw new DicomException(
                    "Photometric Interpretation '%.16s' is not supported".formatted(term.replaceAll("[^ -~]", "?")), e);
        }
    }

    public int samples() {
        return this == MONOCHROME1 || this == MONOCHROME2 || this == PALETTE_COLOR ? 1 : 3;
    }
}
