package org.sonotriage.dicom.data;

/** How well the bytes of an object kept to PS3.5 7, from best to worst. */
public enum Framing {
    /** The bytes can be passed on as they are. */
    SOUND,
    /** All was read, but a strict peer may take the data set only if it is written anew. */
    MENDED,
    /** The image is whole, but some bytes after its Pixel Data are no elements, and are not in the data set. */
    STRAY_BYTES,
    /** A clip whose bytes end within its Pixel Data. The data set holds the frames that are there. */
    CUT_SHORT;

    /** Whether the data set, written anew, holds all that the sender meant. */
    public boolean isWhole() {
        return this == SOUND || this == MENDED;
    }

    public Framing orWorse(Framing other) {
        return compareTo(other) > 0 ? this : other;
    }
}
