package org.sonotriage.inference.text;

import ai.djl.ndarray.types.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Network;
import org.sonotriage.inference.Tensor;

/** Reads one line with PP-OCRv4, which is loaded when the first line is found. Any number of threads may use it. */
public final class Recogniser {
    private static final String GRAPH = "models/text/recogniser.onnx";
    private static final int HEIGHT = 32;
    private static final int LEAST_WIDTH = 32;
    private static final int MOST_WIDTH = 2048;

    /** The network has one step for 8 columns, too few to keep the two digits of a narrow 11 apart. */
    private static final double STRETCH = 1.2;

    /** A line of a few letters, such as lt11, has no context to help, and costs little. */
    private static final double STRETCH_OF_SHORT = 1.8;

    private static final double LEAST_CONFIDENCE = 0.6;

    /** It seldom ranks a space first, but gives it some weight where there is one. */
    private static final double LEAST_FOR_A_SPACE = 0.05;

    private static final int BLANK = 0;

    private static @Nullable Network network;

    private Recogniser() {}

    /** Empty where the box holds nothing legible. */
    public static String read(Picture picture, Box line) {
        Box window = windowAround(line, picture);
        double stretch = line.width() <= 3 * line.height() ? STRETCH_OF_SHORT : STRETCH;
        int width =
                Math.clamp(Math.round(stretch * HEIGHT * window.width() / window.height()), LEAST_WIDTH, MOST_WIDTH);
        Network graph = network();
        Tensor characters = graph.run(input(Ink.lifted(picture.crop(window)).resize(width, HEIGHT)), "characters");
        return decoded(characters.values(), graph.metadata("alphabet"));
    }

    /** The pixels that a reading depends on. */
    public static Box windowAround(Box line, Picture picture) {
        int across = (int) Math.round(0.6 * line.height());
        int down = (int) Math.round(0.2 * line.height());
        return new Box(line.left() - across, line.top() - down, line.right() + across, line.bottom() + down)
                .intersection(picture.bounds());
    }

    /** The time spent inside its network so far, over all threads. */
    public static synchronized long nanos() {
        return network == null ? 0 : network.nanos();
    }

    private static synchronized Network network() {
        if (network == null) {
            try {
                network = Network.bundled(GRAPH);
            } catch (IOException e) {
                throw new UncheckedIOException("the text recogniser cannot be loaded", e);
            }
        }
        return network;
    }

    /** Three equal channels, from -1 to 1. */
    private static Tensor input(Picture line) {
        byte[] levels = line.samples();
        var values = new float[3 * levels.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (levels[i % levels.length] & 0xFF) / 127.5f - 1;
        }
        return new Tensor(new Shape(1, 3, line.height(), line.width()), values);
    }

    /** The likeliest class of each step, without blanks and repeats. */
    private static String decoded(float[] probabilities, String alphabet) {
        int classes = 1 + alphabet.length();
        int space = 1 + alphabet.indexOf(' ');
        var text = new StringBuilder();
        double confidence = 0;
        int characters = 0;
        int previous = BLANK;
        boolean spaced = false;
        for (int step = 0; step < probabilities.length; step += classes) {
            int best = BLANK;
            for (int other = 1; other < classes; other++) {
                best = probabilities[step + other] > probabilities[step + best] ? other : best;
            }
            if (best == BLANK || best == space) {
                spaced |= probabilities[step + space] >= LEAST_FOR_A_SPACE;
            } else if (best != previous) {
                text.append(spaced ? " " : "").append(alphabet.charAt(best - 1));
                confidence += probabilities[step + best];
                characters++;
                spaced = false;
            }
            previous = best;
        }
        return confidence >= LEAST_CONFIDENCE * characters ? text.toString().strip() : "";
    }
}
