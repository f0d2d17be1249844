package org.sonotriage.analysis;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Sampler.Sample;
import org.sonotriage.analysis.cores.Cores;

/** Has an image's samples searched side by side, and adds them up in their order. Only a few are held at a time. */
final class SampleFlow implements AutoCloseable {
    private record Search(Sample sample, CompletableFuture<List<Candidates>> panes) {}

    private final Cores cores;
    private final Function<Sample, List<Candidates>> finder;
    private final Runnable pause;
    private final SampleSum sum;
    private final Queue<Search> underWay = new ArrayDeque<>();
    private @Nullable Search latest;

    SampleFlow(Cores cores, Function<Sample, List<Candidates>> finder, Runnable pause, SampleSum sum) {
        this.cores = cores;
        this.finder = finder;
        this.pause = pause;
        this.sum = sum;
    }

    /** A frozen picture is searched once. It is compared with that first frame, so a slow drift adds up. */
    void add(Sample sample) {
        boolean first = latest == null;
        if (!first) {
            pause.run();
        }
        if (latest == null || !sample.screen().standsStillSince(latest.sample.screen())) {
            latest = new Search(sample, cores.start(() -> finder.apply(sample)));
        }
        underWay.add(new Search(sample, latest.panes));
        if (first) {
            sum.begin(sample);
        }
        while (!underWay.isEmpty() && (underWay.element().panes.isDone() || underWay.size() > 2 * cores.count())) {
            addUpNext();
        }
    }

    void finish() {
        while (!underWay.isEmpty()) {
            addUpNext();
        }
    }

    /** After a failure the caller may close the networks, and native code that is still in one would crash. */
    @Override
    public void close() {
        underWay.forEach(search -> search.panes.exceptionally(_ -> List.of()).join());
    }

    private void addUpNext() {
        Search next = underWay.remove();
        try {
            sum.add(next.sample, next.panes.join());
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause() == null ? e : e.getCause());
        }
    }
}
