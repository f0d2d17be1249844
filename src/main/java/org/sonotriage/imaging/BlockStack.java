package org.sonotriage.imaging;

/** Square blocks in an orthonormal 3D transform: a cosine transform of each, and Haar's across them. */
final class BlockStack {
    static final int SIDE = 8;
    static final int MOST = 32;

    private static final int AREA = SIDE * SIDE;
    private static final float HALF_ROOT = (float) Math.sqrt(0.5);
    private static final float[] COSINES = new float[AREA];
    private static final float[] INVERSE = new float[AREA];

    static {
        for (int k = 0; k < SIDE; k++) {
            for (int x = 0; x < SIDE; x++) {
                double scale = Math.sqrt((k == 0 ? 1.0 : 2.0) / SIDE);
                COSINES[k * SIDE + x] = (float) (scale * Math.cos(Math.PI * (x + 0.5) * k / SIDE));
                INVERSE[x * SIDE + k] = COSINES[k * SIDE + x];
            }
        }
    }

    private final float[] values = new float[MOST * AREA];
    private final float[] halfway = new float[AREA];
    private int count;

    float[] values() {
        return values;
    }

    int length() {
        return count * AREA;
    }

    void transform(float[] levels, int width, int[] corners) {
        count = corners.length;
        for (int block = 0; block < count; block++) {
            rowsToColumns(COSINES, levels, corners[block], width, halfway, 0);
            rowsToColumns(COSINES, halfway, 0, SIDE, values, block * AREA);
        }
        for (int gap = 1; gap < count; gap *= 2) {
            sumsAndDifferences(gap);
        }
    }

    void invert() {
        for (int gap = count / 2; gap >= 1; gap /= 2) {
            sumsAndDifferences(gap);
        }
        for (int block = 0; block < count; block++) {
            rowsToColumns(INVERSE, values, block * AREA, SIDE, halfway, 0);
            rowsToColumns(INVERSE, halfway, 0, SIDE, values, block * AREA);
        }
    }

    /** One level of Haar's transform, which is its own inverse. */
    private void sumsAndDifferences(int gap) {
        for (int block = 0; block < count; block += 2 * gap) {
            for (int i = block * AREA; i < (block + 1) * AREA; i++) {
                float other = values[i + gap * AREA];
                values[i + gap * AREA] = (values[i] - other) * HALF_ROOT;
                values[i] = (values[i] + other) * HALF_ROOT;
            }
        }
    }

    /** Transforms each row and writes it as a column, so that twice gives the 2D transform. */
    private static void rowsToColumns(float[] basis, float[] from, int start, int stride, float[] to, int offset) {
        for (int row = 0; row < SIDE; row++) {
            int at = start + row * stride;
            for (int k = 0; k < SIDE; k++) {
                float sum = 0;
                for (int x = 0; x < SIDE; x++) {
                    sum += basis[k * SIDE + x] * from[at + x];
                }
                to[offset + k * SIDE + row] = sum;
            }
        }
    }
}
