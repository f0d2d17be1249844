package org.sonotriage.imaging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Triangle;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;

/** The border of a {@linkplain Mask#solid() solid} mask, and the two axes that a sonographer would lay across it. */
public final class Outline {
    private static final GeometryFactory GEOMETRY = new GeometryFactory();
    private static final double TOLERANCE_PIXELS = 0.5;
    private static final int SHORT_AXIS_POSITIONS = 40;

    /** A straight line between two points of the outline. */
    public record Axis(Point from, Point to) {
        /** Both axes in one stroke, for a viewer that draws one shape. */
        public List<Point> crossedWith(Axis other) {
            Coordinate crossing = line().lineIntersection(other.line());
            Point middle = crossing == null ? to : new Point(crossing.x, crossing.y);
            // Six points: OHIF would track four or five as a rectangle, and show its area.
            return List.of(from, to, middle, other.from, middle, other.to);
        }

        public double length(double pixelWidth, double pixelHeight) {
            return Math.hypot((to.x() - from.x()) * pixelWidth, (to.y() - from.y()) * pixelHeight);
        }

        private LineSegment line() {
            return new LineSegment(from.x(), from.y(), to.x(), to.y());
        }
    }

    private final Polygon polygon;

    public Outline(Mask solid) {
        polygon =
                (Polygon) TopologyPreservingSimplifier.simplify(GEOMETRY.createPolygon(trace(solid)), TOLERANCE_PIXELS);
    }

    /** Closed: the last point repeats the first. */
    public List<Point> points() {
        return Arrays.stream(polygon.getCoordinates())
                .map(each -> new Point(each.x, each.y))
                .toList();
    }

    /** The largest diameter. {@code pixelAspect} is a pixel's height over its width. */
    public Axis longAxis(double pixelAspect) {
        return inPixels(diameter(inBody(pixelAspect)), pixelAspect);
    }

    /** The widest extent at right angles to the long axis. */
    public Axis shortAxis(double pixelAspect) {
        Polygon shape = inBody(pixelAspect);
        LineSegment diameter = diameter(shape);
        LineSegment widest = IntStream.range(1, SHORT_AXIS_POSITIONS)
                .mapToObj(position -> across(shape, diameter, (double) position / SHORT_AXIS_POSITIONS))
                .max(Comparator.comparingDouble(LineSegment::getLength))
                .orElseThrow();
        return inPixels(widest, pixelAspect);
    }

    private Polygon inBody(double pixelAspect) {
        return GEOMETRY.createPolygon(points().stream()
                .map(each -> new Coordinate(each.x(), each.y() * pixelAspect))
                .toArray(Coordinate[]::new));
    }

    private static Axis inPixels(LineSegment line, double pixelAspect) {
        return new Axis(new Point(line.p0.x, line.p0.y / pixelAspect), new Point(line.p1.x, line.p1.y / pixelAspect));
    }

    /** From the first to the last place where the border crosses a line at right angles to the axis. */
    private static LineSegment across(Polygon shape, LineSegment axis, double position) {
        Coordinate[] border = shape.getCoordinates();
        List<Coordinate> crossings = new ArrayList<>();
        for (int i = 1; i < border.length; i++) {
            double before = axis.projectionFactor(border[i - 1]) - position;
            double after = axis.projectionFactor(border[i]) - position;
            if ((before < 0) != (after < 0)) {
                crossings.add(new LineSegment(border[i - 1], border[i]).pointAlong(before / (before - after)));
            }
        }
        return farthestApart(crossings.toArray(Coordinate[]::new));
    }

    private static LineSegment diameter(Polygon shape) {
        return farthestApart(shape.convexHull().getCoordinates());
    }

    private static LineSegment farthestApart(Coordinate[] points) {
        var longest = new LineSegment();
        for (Coordinate from : points) {
            for (Coordinate to : points) {
                if (from.distance(to) > longest.getLength()) {
                    longest.setCoordinates(from, to);
                }
            }
        }
        return longest;
    }

    /** Walks the pixel edges clockwise, and takes the middle of each: corners would make a staircase. */
    private static Coordinate[] trace(Mask solid) {
        Mask.PixelTest inside = solid.lookup();
        Mask.Run start = solid.runs().getFirst();
        List<Coordinate> middles = new ArrayList<>();
        int x = start.from();
        int y = start.y();
        int dx = 1;
        int dy = 0;
        do {
            extend(middles, new Coordinate(x + dx / 2.0, y + dy / 2.0));
            x += dx;
            y += dy;
            boolean aheadRight = inside.test(x + (dx - dy - 1) / 2, y + (dx + dy - 1) / 2);
            boolean aheadLeft = inside.test(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
            int turn = !aheadRight ? 1 : aheadLeft ? -1 : 0;
            if (turn != 0) {
                int turnedX = -dy * turn;
                dy = dx * turn;
                dx = turnedX;
            }
        } while (x != start.from() || y != start.y());
        middles.add(middles.getFirst());
        return middles.toArray(Coordinate[]::new);
    }

    /** Points along a straight stretch would only slow the simplifier. */
    private static void extend(List<Coordinate> line, Coordinate next) {
        int last = line.size() - 1;
        if (last > 0 && Triangle.area(line.get(last - 1), line.get(last), next) == 0) {
            line.remove(last);
        }
        line.add(next);
    }
}
