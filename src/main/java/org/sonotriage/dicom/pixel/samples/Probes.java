package org.sonotriage.dicom.pixel.samples;

/** The few places at which samples are tried against the header, so that a sound frame costs next to nothing. */
public final class Probes {
    public static final int COUNT = 6000;

    /** With fewer on speckle, a frame is blank and refutes nothing. */
    public static final int ENOUGH = 60;

    private static final int GOLDEN_RATIO = 0x9E37_79B9;
    private static final int MOST_NOISE = 2;
    private static final int LEAST_INK = 41;

    private Probes() {}

    /** Spread evenly below a limit, and in step with no row length. */
    public static int place(int index, int limit) {
        return (int) ((Integer.toUnsignedLong(index * GOLDEN_RATIO) * limit) >>> Integer.SIZE);
    }

    /** Of a step in level from one pixel to the next. */
    public static boolean isSpeckle(int step) {
        return Math.abs(step) > MOST_NOISE && !isInk(step);
    }

    /** A step too steep for tissue, as at the edge of a letter. */
    public static boolean isInk(int step) {
        return Math.abs(step) >= LEAST_INK;
    }
}
