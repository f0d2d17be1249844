package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Picture;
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
        assertThat(batches).containsExactly(List.of(1), List.of(2, 3, 4, 5), List.of(6, 8));
    }

    @Test
    void oneImagesFaultFailsNoOtherOfItsBatch() {
        List<CompletableFuture<Integer>> answers = askAtOnce(1, 2, 0, 4);
        assertThatThrownBy(answers.get(2)::join).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(List.of(answers.get(1).join(), answers.get(3).join())).containsExactly(60, 30);
        assertThat(batches).contains(List.of(2, 0, 4));
    }

    @Test
    void theShippedNetworksAnswerInBatchesAsTheyDoAlone() throws IOException {
        PackManifest pack = PackManifest.read(Scans.PACK);
        for (PackManifest.Stage stage : List.of(pack.surveyor(), pack.segmenter(), pack.classifier())) {
            PackManifest.Member member = stage.members().get(0);
            PackManifest.Graph graph = Objects.requireNonNullElse(member.cuda(), member.graph());
            List<Picture> views = IntStream.range(0, 8)
                    .mapToObj(seed -> new Phantom(Phantom.Kind.IRREGULAR_MASS, seed)
                            .scan()
                            .resize(stage.size(), stage.size()))
                    .toList();
            try (Network alone = Network.open(Scans.PACK, graph, Device.CPU);
                    Network batched = Network.open(Scans.PACK, graph, Device.CPU, MOST)) {
                List<Network.Outputs> together =
                        batched.runTogether(views.stream().map(List::of).toList());
                for (Picture view : views) {
                    Network.Outputs its = together.get(views.indexOf(view));
                    alone.run(view, () -> view)
                            .byName()
                            .forEach((name, values) -> assertThat(its.get(name))
                                    .as("%s of %s", name, graph.file())
                                    .containsExactly(values, within(0.001f)));
                }
            }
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
