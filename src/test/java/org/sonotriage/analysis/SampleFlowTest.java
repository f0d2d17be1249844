package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.cores.Cores;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Pane;
import org.sonotriage.testing.Scans;

class SampleFlowTest {
    private static final int CORES = 3;
    private static final Candidates NOTHING = Candidates.of(List.of());

    @TempDir
    Path folder;

    private final AtomicInteger searches = new AtomicInteger();

    @Test
    void aClipGivesTheSameResultWhicheverFrameIsDoneFirst() throws IOException {
        Path clip = clip(Scans.sweep(Scans.MASS, 24));
        Function<Pane, Candidates> finder = pane -> {
            int seed = Math.floorMod(Arrays.hashCode(pane.grey().samples()), 20);
            LockSupport.parkNanos(Duration.ofMillis(3L * seed).toNanos());
            Mask mask = Mask.where(new Box(40 + seed, 40, 90 + 2 * seed, 80), (_, _) -> true);
            return Candidates.of(List.of(new Candidate(mask, 1, seed / 5.0 - 2, List.of())));
        };

        assertThat(analyse(clip, finder, Cores.of(CORES))).isEqualTo(analyse(clip, finder, Cores.CALLERS));
    }

    @Test
    void oneClipFillsEveryCore() throws IOException {
        var together = new CyclicBarrier(CORES);

        ImageResult result = analyse(
                clip(Scans.sweep(Scans.MASS, 2 * CORES)),
                _ -> {
                    Failable.run(() -> together.await(30, TimeUnit.SECONDS));
                    return NOTHING;
                },
                Cores.of(CORES));

        assertThat(result.framesAnalysed()).isEqualTo(2 * CORES);
    }

    @Test
    void aFrozenPictureIsSearchedOnceUntilASpeckAppearsOnIt() throws IOException {
        byte[] specked = Scans.MASS.samples().clone();
        specked[200 * Scans.MASS.width() + 300] = (byte) 255;
        var marked = new Picture(Scans.MASS.width(), Scans.MASS.height(), 1, specked);

        ImageResult result = analyse(
                clip(List.of(Scans.MASS, Scans.MASS, Scans.MASS, marked, marked)), _ -> NOTHING, Cores.of(CORES));

        assertThat(result.framesAnalysed()).isEqualTo(5);
        assertThat(searches).hasValue(2);
    }

    @Test
    void aSlowFadeIsNotTakenForAFrozenPicture() throws IOException {
        analyse(clip(IntStream.range(0, 7).mapToObj(SampleFlowTest::brighter).toList()), _ -> NOTHING, Cores.CALLERS);

        assertThat(searches).hasValue(4);
    }

    @Test
    void aFaultOnOneCoreFailsTheImageAndFreesTheCores() throws IOException {
        Cores cores = Cores.of(1);
        Path clip = clip(Scans.sweep(Scans.MASS, 8));

        assertThat(analyse(clip, _ -> Candidates.of(Collections.nCopies(-1, null)), cores)
                        .reason())
                .startsWith("the analysis broke down: java.lang.IllegalArgumentException");
        assertThatThrownBy(() -> analyse(
                        clip,
                        _ -> {
                            throw new OutOfMemoryError();
                        },
                        cores))
                .isInstanceOf(OutOfMemoryError.class);
        assertThat(analyse(clip, _ -> NOTHING, cores).framesAnalysed()).isEqualTo(8);
    }

    private static Picture brighter(int levels) {
        byte[] samples = Scans.MASS.samples().clone();
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) Math.min(255, (samples[i] & 0xFF) + levels);
        }
        return new Picture(Scans.MASS.width(), Scans.MASS.height(), 1, samples);
    }

    private Path clip(List<Picture> frames) throws IOException {
        return Scans.write(Scans.cine(Scans.scanner(), frames), folder.resolve("clip"));
    }

    private ImageResult analyse(Path clip, Function<Pane, Candidates> finder, Cores cores) throws IOException {
        return new Analyser(PackManifest.read(Scans.PACK), pane -> {
                    searches.incrementAndGet();
                    return finder.apply(pane);
                })
                .on(cores)
                .analyse(clip, false)
                .orElseThrow();
    }
}
