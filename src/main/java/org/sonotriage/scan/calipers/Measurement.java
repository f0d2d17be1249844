package org.sonotriage.scan.calipers;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Point;

/** The one distance, or the two crossing distances, that measure one thing. */
public record Measurement(List<Caliper> calipers) {
    /** What a lone distance leaves unmeasured, as a share of it. Most masses are wider than tall. */
    private static final double HEIGHT_OF_A_WIDTH = 0.65;

    private static final double WIDTH_OF_A_HEIGHT = 1.2;

    public Measurement {
        if (calipers.isEmpty() || calipers.size() > 2) {
            throw new IllegalArgumentException("a measurement has one or two distances, not " + calipers.size());
        }
        calipers = List.copyOf(calipers);
    }

    /** Where the thing is to be expected: around the oval through the crosses. It may reach outside the picture. */
    public Box bounds() {
        Caliper first = calipers.getFirst();
        Caliper second = calipers.size() == 2 ? calipers.getLast() : likelyPartnerOf(first);
        double share = first.meets(second);
        Point centre = first.at(Double.isFinite(share) ? Math.clamp(share, 0, 1) : 0.5);
        return Box.of(
                centre.x() - extent(first, second, end -> centre.x() - end.x()),
                centre.y() - extent(first, second, end -> centre.y() - end.y()),
                centre.x() + extent(first, second, end -> end.x() - centre.x()),
                centre.y() + extent(first, second, end -> end.y() - centre.y()));
    }

    /** How far, in one direction, the quarter ellipse between the two foremost crosses reaches. */
    private static double extent(Caliper first, Caliper second, ToDoubleFunction<Point> advance) {
        return Math.hypot(
                Math.max(advance.applyAsDouble(first.from()), advance.applyAsDouble(first.to())),
                Math.max(advance.applyAsDouble(second.from()), advance.applyAsDouble(second.to())));
    }

    private static Caliper likelyPartnerOf(Caliper lone) {
        double steepness = Math.pow(Math.sin(Math.atan2(lone.down(), lone.across())), 4);
        double half = (HEIGHT_OF_A_WIDTH + steepness * (WIDTH_OF_A_HEIGHT - HEIGHT_OF_A_WIDTH)) / 2;
        Point middle = lone.at(0.5);
        return new Caliper(
                new Point(middle.x() + half * lone.down(), middle.y() - half * lone.across()),
                new Point(middle.x() - half * lone.down(), middle.y() + half * lone.across()));
    }
}
