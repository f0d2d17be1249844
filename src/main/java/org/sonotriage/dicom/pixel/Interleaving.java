package org.sonotriage.dicom.pixel;

import org.sonotriage.dicom.pixel.samples.Rhythm;

/**
 * What a wrong Planar Configuration did to decoded 8-bit colour. It may have misled us, or whoever compressed the
 * frame. Two signs must agree: whether the bytes come in threes, and how long a row is.
 */
enum Interleaving {
    SOUND,
    PLANES_TAKEN_FOR_PIXELS,
    PIXELS_TAKEN_FOR_PLANES;

    private static final int LEAST_SIDE = 48;
    private static final double EVEN = 0.4;

    static Interleaving of(byte[] samples, int columns) {
        int pixels = samples.length / 3;
        if (Math.min(columns, pixels / columns) < LEAST_SIDE) {
            return SOUND;
        }
        if (isOfPixels(new Rhythm(i -> samples[i % pixels * 3 + i / pixels], samples.length), columns)) {
            return PIXELS_TAKEN_FOR_PLANES;
        }
        return isOfPlanes(new Rhythm(i -> samples[i], samples.length), columns) ? PLANES_TAKEN_FOR_PIXELS : SOUND;
    }

    byte[] undo(byte[] samples) {
        return switch (this) {
            case SOUND -> samples;
            case PLANES_TAKEN_FOR_PIXELS -> transposed(samples, 3);
            case PIXELS_TAKEN_FOR_PLANES -> transposed(samples, samples.length / 3);
        };
    }

    /** Under a tint the steps may be fairly even, and then the rows must be the clearer. */
    private static boolean isOfPixels(Rhythm bytes, int columns) {
        double rows = bytes.change(3 * columns) / bytes.change(columns);
        return rows < Rhythm.CLEARLY_LESS && rows * bytes.evenness() < EVEN;
    }

    /** A byte is most like the one beside it, and like the one below it or at its place in the next plane. */
    private static boolean isOfPlanes(Rhythm bytes, int columns) {
        return bytes.evenness() > EVEN
                && bytes.change(1) * Rhythm.CLEARLY_LESS < bytes.change(3)
                && Math.min(bytes.change(columns), bytes.change(bytes.length() / 3))
                        < Rhythm.CLEARLY_LESS * bytes.change(3 * columns);
    }

    private static byte[] transposed(byte[] matrix, int rows) {
        var transposed = new byte[matrix.length];
        for (int row = 0, from = 0; row < rows; row++) {
            for (int to = row; to < matrix.length; to += rows) {
                transposed[to] = matrix[from++];
            }
        }
        return transposed;
    }
}
