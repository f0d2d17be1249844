package org.sonotriage.dicom.data;

/** Far above what scanners send. Each is checked before memory is taken for it. */
public final class Limits {
    public static final int OBJECT_BYTES = Integer.MAX_VALUE;
    public static final int INFLATED_BYTES = 128 << 20;
    public static final int FILE_META_BYTES = 1 << 16;
    public static final int ELEMENTS = 500_000;
    public static final int NESTING = 32;
    public static final int FRAME_PIXELS = 4096 * 4096;
    public static final int FRAMES = 20_000;
    public static final int PDU_BYTES = 1 << 20;

    private Limits() {}
}
