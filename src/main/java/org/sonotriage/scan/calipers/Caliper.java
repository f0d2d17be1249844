package org.sonotriage.scan.calipers;

import org.sonotriage.imaging.Point;

/** One measured distance, between the centres of two crosses, in the frame's pixels. */
public record Caliper(Point from, Point to) {
    public double length() {
        return Math.hypot(across(), down());
    }

    double across() {
        return to.x() - from.x();
    }

    double down() {
        return to.y() - from.y();
    }

    /** The point at a share of the way. */
    Point at(double share) {
        return new Point(from.x() + share * across(), from.y() + share * down());
    }

    /** The share of the way at which the other's line meets this one's. It is not finite if they are parallel. */
    double meets(Caliper other) {
        return ((other.from.x() - from.x()) * other.down() - (other.from.y() - from.y()) * other.across())
                / (across() * other.down() - down() * other.across());
    }

    /** Of the angle between the two: 1 if they are square to each other. */
    double sine(Caliper other) {
        return Math.abs(across() * other.down() - down() * other.across()) / (length() * other.length());
    }
}
