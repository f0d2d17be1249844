package org.sonotriage.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Pane;

/**
 * How a pack on one device compares with itself on another, on simulated scans.
 *
 * @param dice the mean overlap of the marks' outlines, over the scans that either marks
 * @param meanGap between the scores of a scan
 */
public record SelfTest(
        double dice, double meanGap, double widestGap, double scansPerSecond, double referencePerSecond) {
    private static final int SCANS = 24;

    // A CPU computes in 8-bit integers and a GPU in floats, so they never agree exactly.
    private static final double LEAST_DICE = 0.95;
    private static final double MOST_MEAN_GAP = 0.02;
    private static final double MOST_GAP = 0.1;

    private record Answer(Mask marked, double score) {}

    private record Round(List<Answer> answers, double perSecond) {}

    public static SelfTest of(Pack tested, Pack reference) throws IOException {
        List<Phantom.Kind> kinds = List.of(Phantom.Kind.values());
        List<Picture> scans = IntStream.range(0, SCANS)
                .parallel()
                .mapToObj(seed -> new Phantom(kinds.get(seed % kinds.size()), seed).scan())
                .toList();
        Round theirs = round(reference, scans);
        Round ours = round(tested, scans);
        var gaps = IntStream.range(0, SCANS)
                .mapToDouble(i -> Math.abs(ours.answers.get(i).score - theirs.answers.get(i).score))
                .summaryStatistics();
        double dice = IntStream.range(0, SCANS)
                .filter(i -> ours.answers.get(i).marked.area()
                                + theirs.answers.get(i).marked.area()
                        > 0)
                .mapToDouble(i -> ours.answers.get(i).marked.dice(theirs.answers.get(i).marked))
                .average()
                .orElseThrow(
                        () -> new Mistake("the pack marks none of the simulated scans, so nothing can be compared"));
        return new SelfTest(dice, gaps.getAverage(), gaps.getMax(), ours.perSecond, theirs.perSecond);
    }

    public boolean agrees() {
        return dice >= LEAST_DICE && meanGap <= MOST_MEAN_GAP && widestGap <= MOST_GAP;
    }

    public String summary() {
        return String.format(
                Locale.ROOT,
                "on %d simulated scans, outlines overlap by %.2f (at least %.2f), and scores differ by %.3f on average"
                        + " (at most %.2f) and by up to %.3f (at most %.2f); %.1f scans a second, against %.1f on the CPU",
                SCANS,
                dice,
                LEAST_DICE,
                meanGap,
                MOST_MEAN_GAP,
                widestGap,
                MOST_GAP,
                scansPerSecond,
                referencePerSecond);
    }

    /** As many at once as the service would, so that a GPU's batches are tested too. The first few only warm it up. */
    private static Round round(Pack pack, List<Picture> scans) throws IOException {
        var batch = new Batch((_, _) -> {}, pack.device().lanes());
        batch.map(scans.subList(0, SCANS / 4), scan -> answer(pack, scan));
        long start = System.nanoTime();
        List<Answer> answers = batch.map(scans, scan -> answer(pack, scan));
        return new Round(answers, SCANS * 1e9 / (System.nanoTime() - start));
    }

    private static Answer answer(Pack pack, Picture scan) {
        PackManifest manifest = pack.manifest();
        List<Candidate> found =
                new CandidateFinder(pack).find(new Pane(scan.bounds(), scan, 1)).all();
        return new Answer(
                found.stream()
                        .filter(each -> each.isMarked(manifest.calibration(), manifest.thresholds()))
                        .map(Candidate::mask)
                        .reduce(Mask.EMPTY, Mask::union),
                found.stream()
                        .mapToDouble(each -> each.probability(
                                manifest.calibration(), manifest.thresholds().lesion()))
                        .max()
                        .orElse(0));
    }
}
