package org.sonotriage.imaging;

import java.util.function.ToDoubleFunction;

/** A shape's second moments in the body. Unlike its largest diameter, they hardly follow one spike. */
public record Ellipse(double across, double down, double slant) {
    /** {@code pixelAspect} is a pixel's height over its width. */
    public static Ellipse fitting(Mask mask, double pixelAspect) {
        double x = mean(mask, Ellipse::middle);
        double y = mean(mask, Mask.Run::y);
        return new Ellipse(
                mean(mask, run -> Math.pow(middle(run) - x, 2) + (Math.pow(run.length(), 2) - 1) / 12),
                mean(mask, run -> Math.pow(run.y() - y, 2)) * pixelAspect * pixelAspect,
                mean(mask, run -> (middle(run) - x) * (run.y() - y)) * pixelAspect);
    }

    /** Its long axis is steeper than 45 degrees. */
    public boolean isUpright() {
        return down > across;
    }

    /** The short axis over the long one. */
    public double roundness() {
        double difference = Math.hypot(across - down, 2 * slant);
        return Math.sqrt((across + down - difference) / (across + down + difference));
    }

    /** Over all pixels, from each run's own mean. */
    private static double mean(Mask mask, ToDoubleFunction<Mask.Run> value) {
        return mask.runs().stream()
                        .mapToDouble(run -> run.length() * value.applyAsDouble(run))
                        .sum()
                / mask.area();
    }

    private static double middle(Mask.Run run) {
        return (run.from() + run.to() - 1) / 2.0;
    }
}
