package org.sonotriage.analysis;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.analysis.cores.Cores;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.BreastWords;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Screen;
import org.sonotriage.scan.place.Annotation;

/** The one pipeline from a file to its marks, for every command. A fault of the file is a result. */
public final class Analyser {
    private final PackManifest pack;
    private final BiFunction<Picture, Pane, Candidates> finder;
    private final BiFunction<Picture, Screen, Annotation> reader;
    private final BreastWords words;
    private final Cores cores;

    public Analyser(Pack pack) {
        this(
                pack.manifest(),
                new MeasuredMasses(new CandidateFinder(pack))::find,
                new AnnotationReader()::read,
                BreastWords.NONE,
                Cores.CALLERS);
    }

    /** With another source of candidates, such as true outlines. It reads neither calipers nor text. */
    public Analyser(PackManifest pack, Function<Pane, Candidates> finder) {
        this(pack, (_, pane) -> finder.apply(pane), (_, _) -> Annotation.NONE, BreastWords.NONE, Cores.CALLERS);
    }

    private Analyser(
            PackManifest pack,
            BiFunction<Picture, Pane, Candidates> finder,
            BiFunction<Picture, Screen, Annotation> reader,
            BreastWords words,
            Cores cores) {
        this.pack = pack;
        this.finder = finder;
        this.reader = reader;
        this.words = words;
        this.cores = cores;
    }

    public Analyser knowing(BreastWords sitesWords) {
        return new Analyser(pack, finder, reader, sitesWords, cores);
    }

    /** It then searches several frames of a clip at once, and a still while its text is read. */
    public Analyser on(Cores shared) {
        return new Analyser(pack, finder, reader, words, shared);
    }

    public PackManifest pack() {
        return pack;
    }

    /** Empty for one of our own results */
    public Optional<ImageResult> analyse(Path file, boolean declaredBreast) {
        return analyse(file, declaredBreast, () -> {});
    }

    /** The pause comes before each sample of a clip but the first. */
    public Optional<ImageResult> analyse(Path file, boolean declaredBreast, Runnable pause) {
        Scan scan;
        try {
            scan = Scan.read(file, declaredBreast, words);
        } catch (IOException | RuntimeException e) {
            return Optional.of(unreadable(file, declaredBreast, e));
        }
        if (scan.ownResult()) {
            return Optional.empty();
        }
        try {
            return Optional.of(analyse(file, scan, pause));
        } catch (IOException | RuntimeException e) {
            return Optional.of(ImageResult.without(file.toString(), scan, Status.FAILED, reasonFor(e)));
        }
    }

    /** For a caller that will not try again, so that a fault of the machine costs only this file. */
    public Optional<ImageResult> analyseOnce(Path file, boolean declaredBreast) {
        try {
            return analyse(file, declaredBreast);
        } catch (OutOfMemoryError | LinkageError e) {
            return Optional.of(giveUp(file, declaredBreast, reasonFor(e)));
        }
    }

    /** A failure for a file whose pixels must not be touched again. */
    public ImageResult giveUp(Path file, boolean declaredBreast, String reason) {
        try {
            return ImageResult.without(file.toString(), Scan.read(file, declaredBreast, words), Status.FAILED, reason);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            return unreadable(file, declaredBreast, e);
        }
    }

    private ImageResult unreadable(Path file, boolean declaredBreast, Throwable fault) {
        Scan scan = Scan.of(DamagedDataException.readablePart(fault), declaredBreast, words, () -> {
            throw new IOException(fault);
        });
        return ImageResult.without(file.toString(), scan, Status.FAILED, reasonFor(fault));
    }

    private ImageResult analyse(Path file, Scan scan, Runnable pause) throws IOException {
        String obstacle = scan.eligibility().obstacle();
        if (obstacle != null) {
            return ImageResult.without(file.toString(), scan, Status.SKIPPED, obstacle);
        }
        try (FrameSource frames = scan.pixels().open()) {
            int held = frames.held().orElse(scan.source().frames());
            Scan counted = scan.holding(held);
            var sampler = new Sampler(counted, held);
            var sum = new SampleSum(counted, held, pack, reader);
            try (var flow = new SampleFlow(cores, this::search, pause, sum)) {
                sampler.forEach(frames, flow::add);
                flow.finish();
            }
            return sum.result(file.toString(), sampler.leftOut()).withCalipersUnexplained(sampler.hasLeftOutCalipers());
        }
    }

    private List<Candidates> search(Sampler.Sample sample) {
        return sample.screen().panes().stream()
                .map(pane -> finder.apply(sample.frame(), pane))
                .toList();
    }

    static String reasonFor(Throwable fault) {
        if (fault instanceof NoSuchFileException || fault instanceof AccessDeniedException) {
            return "the file is missing or may not be read";
        }
        return fault instanceof IOException ? String.valueOf(fault.getMessage()) : "the analysis broke down: " + fault;
    }
}
