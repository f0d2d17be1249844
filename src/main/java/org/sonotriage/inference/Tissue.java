package org.sonotriage.inference;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/** What the networks may see of an image, and have seen so far. For one thread and one pack. */
public final class Tissue {
    private record Request(Box window, int size, List<Preparation> preparation) {}

    private final Picture grey;
    private final double pixelAspect;
    private final Map<Request, Sight> seen = new HashMap<>();

    /** The aspect is a pixel's height over its width. */
    public Tissue(Picture grey, double pixelAspect) {
        this.grey = grey;
        this.pixelAspect = pixelAspect;
    }

    public Picture grey() {
        return grey;
    }

    public double pixelAspect() {
        return pixelAspect;
    }

    Sight sight(Box window, int size, List<Preparation> preparation) {
        return seen.computeIfAbsent(
                new Request(window, size, preparation), _ -> new Sight(grey, window, size, preparation));
    }
}
