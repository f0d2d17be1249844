package org.sonotriage.imaging;

/** A rectangle of whole pixels. Right and bottom lie just outside it. */
public record Box(int left, int top, int right, int bottom) {
    public static Box of(double left, double top, double right, double bottom) {
        int x = (int) Math.round(left);
        int y = (int) Math.round(top);
        return new Box(x, y, Math.max(x + 1, (int) Math.round(right)), Math.max(y + 1, (int) Math.round(bottom)));
    }

    public int width() {
        return Math.max(0, right - left);
    }

    public int height() {
        return Math.max(0, bottom - top);
    }

    public long area() {
        return (long) width() * height();
    }

    public boolean contains(Box other) {
        return left <= other.left && top <= other.top && right >= other.right && bottom >= other.bottom;
    }

    public Box intersection(Box other) {
        return new Box(
                Math.max(left, other.left),
                Math.max(top, other.top),
                Math.min(right, other.right),
                Math.min(bottom, other.bottom));
    }

    public double overlapOverUnion(Box other) {
        double shared = (double) intersection(other).area();
        return shared / (area() + other.area() - shared);
    }

    public Box joined(Box other) {
        return new Box(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    /** With rows and columns exchanged. */
    public Box transposed() {
        return new Box(top, left, bottom, right);
    }

    public Box moved(int across, int down) {
        return new Box(left + across, top + down, right + across, bottom + down);
    }

    /** Where it lies once a picture of this height is turned upside down. */
    public Box flipped(int height) {
        return new Box(left, height - bottom, right, height - top);
    }

    /** About its centre. */
    public Box scaled(double factor) {
        double across = width() * (factor - 1) / 2;
        double down = height() * (factor - 1) / 2;
        return of(left - across, top - down, right + across, bottom + down);
    }

    public Box grown(int margin) {
        return new Box(left - margin, top - margin, right + margin, bottom + margin);
    }

    /**
     * The window around this box that is square in the body.
     *
     * @param context its side, as a multiple of this box's longer side
     * @param pixelAspect a pixel's height over its width
     */
    public Box squareAround(double context, double pixelAspect) {
        double half = Math.max(Math.max(width(), height() * pixelAspect), 8) * context / 2;
        double x = (left + right) / 2.0;
        double y = (top + bottom) / 2.0;
        return of(x - half, y - half / pixelAspect, x + half, y + half / pixelAspect);
    }
}
