package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Regions;

/** Follows marks through the sampled frames of an image, so that one lesion stays one. A still is a cine of one frame. */
final class Tracks {
    private static final int SHORT_CINE = 32;
    private static final int USUAL_STEP = 4;
    private static final int MOST_SAMPLES = 256;

    /** A lesion may go unseen for this many samples and still be the same one. */
    private static final int PATIENCE = 4;

    private static final double SAME_PLACE = 0.3;
    private static final int FEW_SAMPLES = 4;

    /** Each outline that is kept becomes a whole frame of the SEG. */
    private static final int MOST_SIGHTINGS = 64;

    private record Mark(int frame, Candidate candidate, double probability) {
        Mask mask() {
            return candidate.mask();
        }
    }

    private final int frames;
    private final int step;
    private final List<List<Mark>> tracks = new ArrayList<>();
    private double unmarkedScore;

    Tracks(int frames) {
        this.frames = frames;
        this.step = Math.max(Math.min(USUAL_STEP, (frames - 1) / SHORT_CINE + 1), (frames - 1) / MOST_SAMPLES + 1);
    }

    int[] framesToSample() {
        return IntStream.iterate(1, frame -> frame <= frames, frame -> frame + step)
                .toArray();
    }

    void mark(int frame, Candidate candidate, double probability) {
        Mask mask = candidate.mask();
        List<Mark> track = tracks.stream()
                .filter(each -> last(each).frame < frame && frame - last(each).frame <= PATIENCE * step)
                .filter(each -> last(each).mask().containment(mask) > SAME_PLACE)
                .max(Comparator.comparingDouble(each -> last(each).mask().dice(mask)))
                .orElseGet(ArrayList::new);
        if (track.isEmpty()) {
            tracks.add(track);
        }
        track.add(new Mark(frame, candidate, probability));
    }

    void dismiss(double probability) {
        unmarkedScore = Math.max(unmarkedScore, probability);
    }

    /** The most suspicious first. */
    List<Lesion> lesions(Regions regions) {
        return tracks.stream()
                .map(track -> lesion(track, regions))
                .sorted(Comparator.comparingDouble(Lesion::probabilityOfMalignancy)
                        .reversed())
                .toList();
    }

    double score() {
        return DoubleStream.concat(
                        DoubleStream.of(unmarkedScore), tracks.stream().mapToDouble(Tracks::probability))
                .max()
                .orElseThrow();
    }

    /** It is measured where it is largest, as a sonographer would. */
    private static Lesion lesion(List<Mark> track, Regions regions) {
        Mark key = track.stream()
                .max(Comparator.comparingInt(mark -> mark.mask().area()))
                .orElseThrow();
        int every = (track.size() - 1) / MOST_SIGHTINGS + 1;
        return new Lesion(
                key.frame,
                probability(track),
                regions.spacingOf(key.mask().bounds())
                        .map(spacing -> Measurements.of(key.mask(), spacing))
                        .orElse(null),
                IntStream.range(0, track.size())
                        .filter(i -> i % every == 0 || track.get(i).equals(key))
                        .mapToObj(track::get)
                        .map(mark -> new Lesion.Sighting(mark.frame, mark.mask()))
                        .toList(),
                key.candidate.description(),
                key.candidate.evidence());
    }

    /** The highest that two samples reach: one frame of many may be noise, but a mean would dilute a cancer. */
    private static double probability(List<Mark> track) {
        double[] sorted = track.stream().mapToDouble(Mark::probability).sorted().toArray();
        return sorted[sorted.length - (sorted.length > FEW_SAMPLES ? 2 : 1)];
    }

    private static Mark last(List<Mark> track) {
        return track.get(track.size() - 1);
    }
}
