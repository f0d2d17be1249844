package org.sonotriage.dicom.pixel;

/**
 * What a wrong Planar Configuration did to decoded 8-bit colour. It may have misled us, or whoever compressed the
 * frame. Two signs must agree: whether the bytes come in threes, and how long a row is.
 */
enum Interleaving {
    SOUND,
    PLANES_TAKEN_FOR_PIXELS,
    PIXELS_TAKEN_FOR_PLANES;

    private static final int LEAST_SIDE = 48;
    private static final double IN_THREES = 0.6;
    private static final double EVEN = 0.8;
    private static final double CLEARLY_LESS = 0.9;

    static Interleaving of(byte[] samples, int columns) {
        int pixels = samples.length / 3;
        if (Math.min(columns, pixels / columns) < LEAST_SIDE) {
            return SOUND;
        }
        var planes = new Rhythm(i -> samples[i % pixels * 3 + i / pixels], samples.length);
        if (planes.evenness() < IN_THREES && planes.change(3 * columns) < CLEARLY_LESS * planes.change(columns)) {
            return PIXELS_TAKEN_FOR_PLANES;
        }
        var decoded = new Rhythm(i -> samples[i], samples.length);
        return decoded.evenness() > EVEN
                        && Math.min(decoded.change(columns), decoded.change(pixels))
                                < CLEARLY_LESS * decoded.change(3 * columns)
                ? PLANES_TAKEN_FOR_PIXELS
                : SOUND;
    }

    byte[] undo(byte[] samples) {
        return switch (this) {
            case SOUND -> samples;
            case PLANES_TAKEN_FOR_PIXELS -> transposed(samples, 3);
            case PIXELS_TAKEN_FOR_PLANES -> transposed(samples, samples.length / 3);
        };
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
