package org.sonotriage.inference;

import org.sonotriage.imaging.Picture;

/** The steps that a stage may name, applied in order to its grey view. Tensor work belongs inside the graph. */
public enum Preparation {
    /** Stretches the view to the stage's size. */
    RESIZE;

    Picture apply(Picture view, int size) {
        return switch (this) {
            case RESIZE -> view.resize(size, size);
        };
    }
}
