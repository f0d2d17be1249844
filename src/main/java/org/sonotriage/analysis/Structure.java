package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Regions;

/**
 * The part of a track that shows one thing. A track follows a place, and as the probe moves, a shadow there can give
 * way to a cancer.
 *
 * @param views in the order of their frames
 * @param key the view that is reported
 */
record Structure(List<View> views, View key, double probability) {
    private static final double SAME_OUTLINE = 0.6;
    private static final double SAME_PROBABILITY = 0.15;
    private static final double SAME_SIZE = 2;
    private static final double INSIDE = 0.8;
    private static final int FEW_SAMPLES = 4;

    /** A marked candidate on one frame. */
    record View(
            int frame,
            Candidate candidate,
            double probability,
            @Nullable Traits traits) {
        Mask mask() {
            return candidate.mask();
        }

        private boolean coincidesWith(View other) {
            return mask().dice(other.mask()) >= SAME_OUTLINE;
        }

        private boolean scoresLike(View other) {
            return Math.abs(probability - other.probability) <= SAME_PROBABILITY;
        }

        private boolean isTwinOf(View other) {
            return coincidesWith(other) && scoresLike(other);
        }

        /** A probe that slides moves a lesion, and changes little else. */
        private boolean isShiftOf(View other) {
            double growth = (double) mask().area() / other.mask().area();
            return scoresLike(other) && Math.max(growth, 1 / growth) <= SAME_SIZE;
        }

        /** A probe that sweeps through a lesion first and last cuts only its edge. */
        private boolean isEdgeOf(View other) {
            return mask().overlap(other.mask()) >= INSIDE * mask().area();
        }
    }

    static List<Structure> in(List<View> track) {
        List<Structure> structures = new ArrayList<>();
        List<View> rest = new ArrayList<>(track);
        while (!rest.isEmpty()) {
            Structure next = mostSuspicious(rest);
            structures.add(next);
            rest.removeAll(next.views);
        }
        return structures;
    }

    private static Structure mostSuspicious(List<View> track) {
        List<View> ranked = track.stream()
                .sorted(Comparator.comparingDouble(View::probability).reversed())
                .toList();
        View peak = ranked.getFirst();
        List<View> alike = ranked.stream()
                .filter(view -> view.equals(peak) || view.coincidesWith(peak) || view.isShiftOf(peak))
                .toList();
        // The highest that two samples reach: one frame of many may be noise, but a mean would dilute a cancer.
        // Where the track's next highest shows something else, nothing says that the peak is noise.
        View decisive = alike.size() > FEW_SAMPLES && alike.contains(ranked.get(1)) ? ranked.get(1) : peak;
        // It is measured where it is largest, as a sonographer would, but only where it earns its probability.
        View key = alike.stream()
                .filter(view -> view.isTwinOf(decisive))
                .max(Comparator.<View>comparingInt(view -> view.mask().area())
                        .thenComparing(View::frame, Comparator.reverseOrder()))
                .orElse(decisive);
        return new Structure(
                track.stream()
                        .filter(view -> alike.contains(view)
                                || (view.probability <= decisive.probability
                                        && (view.isEdgeOf(key) || view.isTwinOf(key))))
                        .toList(),
                key,
                decisive.probability);
    }

    Stream<Mask> masks() {
        return views.stream().map(View::mask);
    }

    Mark mark(Regions regions) {
        return new Mark(
                key.frame,
                probability,
                regions.spacingOf(key.mask().bounds())
                        .map(spacing -> Measurements.of(key.mask(), spacing))
                        .orElse(null),
                views.stream()
                        .map(view -> new Mark.Sighting(view.frame, view.mask()))
                        .toList(),
                key.candidate.description(),
                key.candidate.evidence(),
                key.traits);
    }
}
