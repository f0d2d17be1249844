package org.sonotriage.inference;

import ai.djl.ndarray.types.Shape;
import org.sonotriage.imaging.Picture;

/** One input or output of a graph, for one view. */
@SuppressWarnings("ArrayRecordComponent")
public record Tensor(Shape shape, float[] values) {
    /** With levels from 0 to 1. */
    static Tensor of(Picture grey) {
        byte[] samples = grey.samples();
        var levels = new float[samples.length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (samples[i] & 0xFF) / 255f;
        }
        return new Tensor(new Shape(1, 1, grey.height(), grey.width()), levels);
    }
}
