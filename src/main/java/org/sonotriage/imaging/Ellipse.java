package org.sonotriage.imaging;

/** A shape's second moments in the body. Unlike its largest diameter, they hardly follow one spike. */
public record Ellipse(double across, double down, double slant) {
    /** {@code pixelAspect} is a pixel's height over its width. */
    public static Ellipse fitting(Mask mask, double pixelAspect) {
        double x = mask.mean((column, row) -> column);
        double y = mask.mean((column, row) -> row);
        return new Ellipse(
                mask.mean((column, row) -> (column - x) * (column - x)),
                mask.mean((column, row) -> (row - y) * (row - y)) * pixelAspect * pixelAspect,
                mask.mean((column, row) -> (column - x) * (row - y)) * pixelAspect);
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
}
