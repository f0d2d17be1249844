package org.sonotriage.demo;

import java.util.Random;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/** A simulated breast scan: layers of tissue under speckle, perhaps with a lesion. No patient is behind it. */
public final class Phantom {
    public static final double SPACING_MM = 0.08;

    private static final Box FIELD = new Box(0, 0, 560, 440);

    /** What the scan shows. */
    public enum Kind {
        NO_LESION,
        /** Oval, smooth and black, with brighter tissue behind it. */
        CYST,
        /** Taller than wide, ragged and dark, with a shadow. */
        IRREGULAR_MASS
    }

    private final Kind kind;
    private final Random random;
    private final double centreX;
    private final double centreY;
    private final double[] phases;

    public Phantom(Kind kind, long seed) {
        this.kind = kind;
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        centreX = 200 + random.nextInt(160);
        centreY = 160 + random.nextInt(30);
        phases = random.doubles(4, 0, 2 * Math.PI).toArray();
    }

    public Mask lesion() {
        return Mask.where(FIELD, (x, y) -> radius(x, y) < 1);
    }

    public Picture scan() {
        Picture real = noise(4, 2);
        Picture imaginary = noise(4, 2);
        Picture strands = noise(46, 5);
        Picture lobules = noise(70, 22);
        Picture waves = noise(150, 150);
        var levels = new byte[(int) FIELD.area()];
        for (int x = 0; x < FIELD.width(); x++) {
            double transmitted = 1;
            for (int y = 0; y < FIELD.height(); y++) {
                int row = Math.max(
                        0, Math.min(FIELD.height() - 1, y + (int) (12 * signed(waves, x, y) * Math.min(1, y / 80.0))));
                double tissue = layer(row) * Math.exp(0.42 * signed(strands, x, row) + 0.22 * signed(lobules, x, row));
                double inside = 1 / (1 + Math.exp((radius(x, y) - 1) * (kind == Kind.CYST ? 60 : 14)));
                double echo = tissue * (1 - inside) + inside * (kind == Kind.CYST ? 0.012 : 0.05);
                transmitted *= 1 + inside * (kind == Kind.CYST ? 0.007 : -0.009);
                double speckle = 0.35 + 0.65 * Math.hypot(signed(real, x, y), signed(imaginary, x, y));
                levels[y * FIELD.width() + x] =
                        (byte) (int) Math.min(255, 150 * Math.pow(echo * transmitted * speckle, 0.68));
            }
        }
        return new Picture(FIELD.width(), FIELD.height(), 1, levels);
    }

    /** Skin, fat, gland, and muscle that fades with depth. */
    private static double layer(int depth) {
        return depth < 18 ? 1.0 : depth < 85 ? 0.36 : depth < 270 ? 0.72 : 0.42 * Math.exp((270 - depth) / 170.0);
    }

    /** Below 1 inside the lesion. */
    private double radius(int x, int y) {
        double dx = x - centreX;
        double dy = y - centreY;
        double angle = Math.atan2(dy, dx);
        return switch (kind) {
            case NO_LESION -> 10;
            case CYST -> Math.hypot(dx / 72, dy / 40) * (1 + 0.03 * Math.sin(3 * angle + phases[0]));
            case IRREGULAR_MASS ->
                Math.hypot(dx / 66, dy / 80)
                        * (1
                                + 0.14 * Math.sin(3 * angle + phases[0])
                                + 0.12 * Math.sin(5 * angle + phases[1])
                                + 0.1 * Math.sin(9 * angle + phases[2])
                                + 0.06 * Math.sin(17 * angle + phases[3]));
        };
    }

    /** Gaussian noise with grains of the given size. */
    private Picture noise(int grainWidth, int grainHeight) {
        int width = FIELD.width() / grainWidth + 2;
        int height = FIELD.height() / grainHeight + 2;
        var levels = new byte[width * height];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) (int) Math.clamp(128 + 40 * random.nextGaussian(), 0, 255);
        }
        return new Picture(width, height, 1, levels).resize(FIELD.width(), FIELD.height());
    }

    private static double signed(Picture noise, int x, int y) {
        return (noise.at(x, y) - 128) / 30.0;
    }
}
