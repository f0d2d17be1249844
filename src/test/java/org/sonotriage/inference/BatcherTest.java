package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.demo.Phantom;
import org.sonotriage.testing.Scans;

class BatcherTest {
    private static final int MOST = 4;

    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> allWait = new CompletableFuture<>();
    private final Batcher<Integer, Integer> batcher = new Batcher<>(MOST, items -> {
        batches.add(items);
        allWait.join();
        return items.stream().map(item -> 120 / item).toList();
    });

    @Test
    void thoseThatWaitedRunTogetherAndEachGetsItsOwnAnswer() {
        assertThat(askAtOnce(1, 2, 3, 4, 5, 6, 8))
                .map(CompletableFuture::join)
                .containsExactly(120, 60, 40, 30, 24, 20, 15);
        assertThat(batches).containsExactly(List.of(1, 1, 1, 1), List.of(2, 3, 4, 5), List.of(6, 8, 8, 8));
    }

    @Test
    void oneImagesFaultFailsNoOtherOfItsBatch() {
        List<CompletableFuture<Integer>> answers = askAtOnce(1, 2, 0, 4);
        assertThatThrownBy(answers.get(2)::join).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(List.of(answers.get(1).join(), answers.get(3).join())).containsExactly(60, 30);
        assertThat(batches).contains(List.of(2, 0, 4, 4));
    }

    @Test
    void theShippedNetworksAnswerInBatchesAsTheyDoAlone() throws IOException {
        PackManifest pack = PackManifest.read(Scans.PACK);
        List<Tensor> crops = views(pack.segmenter().size());
        List<Tensor> wholes = views(pack.detector().size());
        List<Tensor> both =
                tokens(pack, Stream.concat(crops.stream(), wholes.stream()).toList());
        List<Tensor> near = both.subList(0, MOST);
        List<Tensor> far = both.subList(MOST, 2 * MOST);
        together(pack.segmenter().members().get(0), List.of(crops, near));
        together(pack.classifier().members().get(0), List.of(near, crops, far, wholes));
    }

    private static List<Tensor> views(int size) {
        return IntStream.range(0, MOST)
                .mapToObj(seed -> Tensor.of(
                        new Phantom(Phantom.Kind.IRREGULAR_MASS, seed).scan().resize(size, size)))
                .toList();
    }

    private static List<Tensor> tokens(PackManifest pack, List<Tensor> views) throws IOException {
        return together(pack.encoder(), List.of(views)).stream()
                .map(outputs -> outputs.tensor("tokens"))
                .toList();
    }

    /** Takes a list for each input. Asserts that each view gives the same alone. */
    private static List<Outputs> together(PackManifest.Member member, List<List<Tensor>> inputs) throws IOException {
        List<List<Tensor>> views = IntStream.range(0, inputs.getFirst().size())
                .mapToObj(view -> inputs.stream().map(input -> input.get(view)).toList())
                .toList();
        try (Network alone = Network.open(Scans.PACK, member.inFloats(), Device.CPU);
                Network batched = Network.open(Scans.PACK, member.inFloats(), Device.CPU, MOST)) {
            List<Outputs> together = new Batch((_, _) -> {}, MOST).map(views, batched::run);
            for (int view = 0; view < views.size(); view++) {
                Outputs its = together.get(view);
                alone.run(views.get(view)).byName().forEach((name, tensor) -> {
                    assertThat(its.tensor(name).shape()).isEqualTo(tensor.shape());
                    float[] values = its.get(name);
                    assertThat(IntStream.range(0, values.length)
                                    .mapToDouble(i -> Math.abs(values[i] - tensor.values()[i]))
                                    .max()
                                    .orElseThrow())
                            .as("%s of %s", name, its.graph())
                            .isLessThanOrEqualTo(0.001);
                });
            }
            return together;
        }
    }

    /** The first is still running while the others arrive, in order. */
    private List<CompletableFuture<Integer>> askAtOnce(Integer... items) {
        List<CompletableFuture<Integer>> answers = Stream.of(items)
                .map(item -> CompletableFuture.supplyAsync(() -> batcher.run(item), BatcherTest::startAndAwaitItsWait))
                .toList();
        allWait.complete(null);
        return answers;
    }

    private static void startAndAwaitItsWait(Runnable work) {
        var thread = new Thread(work);
        thread.start();
        await().until(() -> thread.getState() != Thread.State.RUNNABLE);
    }
}
