package org.sonotriage.inference;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/** One window of the tissue at one size. Stages that ask for the same one share the encoder's work on it. */
final class Sight {
    private final Box window;
    private final int size;
    private final Tensor picture;
    private @Nullable Tensor tokens;

    Sight(Picture grey, Box window, int size, List<Preparation> preparation) {
        this.window = window;
        this.size = size;
        this.picture = Tensor.of(Preparation.apply(preparation, grey.crop(window), size));
    }

    Tensor picture() {
        return picture;
    }

    Tensor showing(Mask outline) {
        return Tensor.of(outline.picture(window).resize(size, size));
    }

    Tensor tokens(Network encoder) {
        if (tokens == null) {
            tokens = encoder.run(List.of(picture)).tensor("tokens");
        }
        return tokens;
    }
}
