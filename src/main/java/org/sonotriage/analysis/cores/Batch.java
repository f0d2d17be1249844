package org.sonotriage.analysis.cores;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.sonotriage.Mistake;

/** Works through many images on all cores, and keeps their order. */
public record Batch(Progress progress, int threads) {
    public Batch(Progress progress) {
        this(progress, Runtime.getRuntime().availableProcessors());
    }

    /** Told of each finished item. */
    public interface Progress {
        void reached(int done, int total);
    }

    /** What is done to each. */
    public interface Work<T, R> {
        R on(T item) throws IOException;
    }

    public <T, R> List<R> map(List<T> items, Work<T, R> work) throws IOException {
        ExecutorService cores = Executors.newFixedThreadPool(threads);
        List<Future<R>> pending =
                items.stream().map(item -> cores.submit(() -> work.on(item))).toList();
        try {
            List<R> results = new ArrayList<>();
            for (Future<R> next : pending) {
                results.add(next.get());
                progress.reached(results.size(), items.size());
            }
            return results;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Mistake mistake) {
                throw mistake;
            }
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            pending.forEach(each -> each.cancel(false));
            cores.shutdown();
            awaitRunning(cores);
        }
    }

    /** The caller may close the networks next, and native code that is still in one would crash. */
    private static void awaitRunning(ExecutorService cores) {
        try {
            cores.awaitTermination(1, TimeUnit.HOURS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
