package org.sonotriage.analysis;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Screen;

/** The one pipeline from a file to its findings, for every command. It never throws: a fault is a result. */
public final class Analyser {
    private final PackManifest pack;
    private final Function<Pane, List<Candidate>> finder;

    public Analyser(Pack pack) {
        this(pack.manifest(), new LesionFinder(pack)::find);
    }

    /** With another source of candidates, such as true outlines. */
    public Analyser(PackManifest pack, Function<Pane, List<Candidate>> finder) {
        this.pack = pack;
        this.finder = finder;
    }

    public PackManifest pack() {
        return pack;
    }

    /** Empty for one of our own results */
    public Optional<ImageResult> analyse(Path file, boolean declaredBreast) {
        Scan scan;
        try {
            scan = Scan.read(file, declaredBreast);
        } catch (IOException | RuntimeException e) {
            return Optional.of(unreadable(file, declaredBreast, e));
        }
        if (scan.ownResult()) {
            return Optional.empty();
        }
        try {
            return Optional.of(analyse(file.toString(), scan));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return Optional.of(ImageResult.without(file.toString(), scan, Status.FAILED, reasonFor(e)));
        }
    }

    /** A failure for a file whose pixels must not be touched again. */
    public static ImageResult giveUp(Path file, boolean declaredBreast, String reason) {
        try {
            return ImageResult.without(file.toString(), Scan.read(file, declaredBreast), Status.FAILED, reason);
        } catch (IOException | RuntimeException e) {
            return unreadable(file, declaredBreast, e);
        }
    }

    private static ImageResult unreadable(Path file, boolean declaredBreast, Exception fault) {
        Scan scan = Scan.of(DamagedDataException.readablePart(fault), declaredBreast, () -> {
            throw new IOException(fault);
        });
        return ImageResult.without(file.toString(), scan, Status.FAILED, reasonFor(fault));
    }

    private ImageResult analyse(String file, Scan scan) throws IOException {
        String obstacle = scan.eligibility().obstacle();
        if (obstacle != null) {
            return ImageResult.without(file, scan, Status.SKIPPED, obstacle);
        }
        var tracks = new Tracks(scan.source().frames());
        Likeness likeness = Likeness.UNKNOWN;
        try (FrameSource frames = scan.pixels().open()) {
            for (int frame : tracks.framesToSample()) {
                Screen screen = Screen.of(frames.read(frame), scan.regions());
                obstacle = obstacle == null ? screen.obstacle() : obstacle;
                for (Pane pane : screen.panes()) {
                    likeness = likeness.equals(Likeness.UNKNOWN) ? Likeness.of(pane.grey()) : likeness;
                    finder.apply(pane).forEach(candidate -> follow(tracks, frame, candidate));
                }
            }
        }
        if (obstacle != null && likeness.equals(Likeness.UNKNOWN)) {
            return ImageResult.without(file, scan, Status.SKIPPED, obstacle);
        }
        return new ImageResult(
                file,
                scan.source(),
                Eligibility.Kind.BREAST,
                Status.ANALYSED,
                null,
                tracks.score(),
                tracks.lesions(scan.regions()),
                likeness);
    }

    private void follow(Tracks tracks, int frame, Candidate candidate) {
        double probability =
                candidate.probability(pack.calibration(), pack.thresholds().lesion());
        if (candidate.isMarked(pack.calibration(), pack.thresholds())) {
            tracks.mark(frame, candidate.mask(), probability);
        } else {
            tracks.dismiss(probability);
        }
    }

    private static String reasonFor(Throwable fault) {
        if (fault instanceof NoSuchFileException || fault instanceof AccessDeniedException) {
            return "the file is missing or may not be read";
        }
        return fault instanceof IOException ? String.valueOf(fault.getMessage()) : "the analysis broke down: " + fault;
    }
}
