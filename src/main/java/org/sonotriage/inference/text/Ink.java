package org.sonotriage.inference.text;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sonotriage.imaging.Picture;

/**
 * One way to tell text from its ground. Thin letters are lost when tissue shows between them.
 *
 * @param measure of the pixel at x and y: a channel, or how colourful it is
 * @param ground its usual value
 * @param level its value in the text
 * @param trust what a difference in it is worth
 */
record Ink(IntBinaryOperator measure, int ground, int level, double trust) {
    /** Text is seldom dark, and shadows in tissue often are. */
    private static final double TRUST_IN_DARK = 0.4;

    /** Tissue has no colour, so colour wins a tie. Where JPEG has blurred it, it is weak and loses. */
    private static final double TRUST_IN_COLOUR = 1.05;

    /** Black on white, whatever the colours were. */
    static Picture lifted(Picture line) {
        Ink ink = Stream.concat(
                        IntStream.range(0, line.channels())
                                .boxed()
                                .flatMap(channel -> by((x, y) -> line.at(x, y, channel), 1, line)),
                        by((x, y) -> chroma(line, x, y), TRUST_IN_COLOUR, line))
                .max(Comparator.comparingDouble(Ink::strength))
                .orElseThrow();
        var paper = new byte[line.width() * line.height()];
        for (int i = 0; i < paper.length; i++) {
            paper[i] = (byte) (255 - ink.cover(i % line.width(), i / line.width()));
        }
        return new Picture(line.width(), line.height(), 1, paper);
    }

    private static Stream<Ink> by(IntBinaryOperator measure, double trust, Picture line) {
        var levels = new int[line.width() * line.height()];
        Arrays.setAll(levels, i -> measure.applyAsInt(i % line.width(), i / line.width()));
        Arrays.sort(levels);
        int ground = levels[levels.length / 2];
        int outliers = levels.length / 100;
        return Stream.of(
                new Ink(measure, ground, levels[levels.length - 1 - outliers], trust),
                new Ink(measure, ground, levels[outliers], trust * TRUST_IN_DARK));
    }

    private static int chroma(Picture line, int x, int y) {
        int red = line.at(x, y, 0);
        int green = line.at(x, y, 1);
        int blue = line.at(x, y, 2);
        return Math.max(red, Math.max(green, blue)) - Math.min(red, Math.min(green, blue));
    }

    private double strength() {
        return trust * Math.abs(level - ground);
    }

    /** From 0 to 255. */
    private int cover(int x, int y) {
        return level == ground ? 0 : Math.clamp(255L * (measure.applyAsInt(x, y) - ground) / (level - ground), 0, 255);
    }
}
