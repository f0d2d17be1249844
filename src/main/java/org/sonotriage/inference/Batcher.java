package org.sonotriage.inference;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs as one batch whatever several threads have asked for while the last batch ran. Nobody waits for a batch to fill:
 * its last item is repeated, so that each has the same size.
 */
final class Batcher<T, R> {
    private record Request<T, R>(T item, CompletableFuture<R> result) {}

    private final BlockingQueue<Request<T, R>> waiting = new LinkedBlockingQueue<>();
    private final Function<List<T>, List<R>> work;
    private final int most;
    private boolean warned;

    Batcher(int most, Function<List<T>, List<R>> work) {
        this.most = most;
        this.work = work;
    }

    R run(T item) {
        var request = new Request<T, R>(item, new CompletableFuture<>());
        waiting.add(request);
        while (!request.result.isDone()) {
            runNextUnlessDone(request);
        }
        try {
            return request.result.join();
        } catch (CompletionException e) {
            // Alone, so that one image's fault, or a batch too large for the GPU, fails no other.
            return work.apply(List.of(item)).getFirst();
        }
    }

    private synchronized void runNextUnlessDone(Request<T, R> own) {
        if (own.result.isDone()) {
            return;
        }
        List<Request<T, R>> batch = new ArrayList<>();
        waiting.drainTo(batch, most);
        try {
            List<R> results = work.apply(IntStream.range(0, most)
                    .mapToObj(i -> batch.get(Math.min(i, batch.size() - 1)).item)
                    .toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).result.complete(results.get(i));
            }
        } catch (RuntimeException | Error e) {
            if (!warned) {
                warned = true;
                System.getLogger(Batcher.class.getName())
                        .log(System.Logger.Level.WARNING, "A batch failed, and its images are run one by one: " + e);
            }
            batch.forEach(each -> each.result.completeExceptionally(e));
        }
    }
}
