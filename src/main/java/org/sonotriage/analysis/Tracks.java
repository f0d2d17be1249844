package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.sonotriage.analysis.Structure.View;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Regions;

/** Follows marks through the sampled frames of an image, so that one lesion stays one. A still is a cine of one frame. */
final class Tracks {
    /** A lesion may go unseen for this many samples and still be the same one. */
    private static final int PATIENCE = 4;

    private static final double SAME_PLACE = 0.3;

    /** Each outline that is kept becomes a whole frame of the SEG. */
    private static final int MOST_SIGHTINGS = 64;

    /** The results of all of a study's images are in memory together, so each has this much for its outlines. */
    private static final long MOST_RUNS = 8000;

    private final int step;
    private final List<List<View>> tracks = new ArrayList<>();
    private double unmarkedScore;

    Tracks(int frames) {
        this.step = Sampler.step(frames);
    }

    void mark(View view) {
        int frame = view.frame();
        Mask mask = view.mask();
        List<View> track = tracks.stream()
                .filter(each ->
                        each.getLast().frame() < frame && frame - each.getLast().frame() <= PATIENCE * step)
                .filter(each -> each.getLast().mask().containment(mask) > SAME_PLACE)
                .max(Comparator.comparingDouble(each -> each.getLast().mask().dice(mask)))
                .orElseGet(ArrayList::new);
        if (track.isEmpty()) {
            tracks.add(track);
        }
        track.add(view);
    }

    int count() {
        return tracks.size();
    }

    void dismiss(double probability) {
        unmarkedScore = Math.max(unmarkedScore, probability);
    }

    /** The most suspicious first. */
    List<Mark> marks(Regions regions) {
        List<Structure> structures = structures();
        long runs = structures.stream()
                .flatMap(Structure::masks)
                .mapToLong(mask -> mask.runs().size())
                .sum();
        return structures.stream()
                .sorted(Comparator.comparingDouble(Structure::probability).reversed())
                .map(each -> each.mark(regions)
                        .thinnedTo((int) Math.min(MOST_SIGHTINGS, each.views().size() * MOST_RUNS / Math.max(1, runs))))
                .toList();
    }

    double score() {
        return DoubleStream.concat(
                        DoubleStream.of(unmarkedScore), structures().stream().mapToDouble(Structure::probability))
                .max()
                .orElseThrow();
    }

    private List<Structure> structures() {
        return tracks.stream().flatMap(track -> Structure.in(track).stream()).toList();
    }
}
