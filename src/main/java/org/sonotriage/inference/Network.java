package org.sonotriage.inference;

import ai.djl.ndarray.types.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.sonotriage.Mistake;

/**
 * One ONNX graph. Any number of threads may run it.
 *
 * <p>On a GPU, ONNX Runtime plans its convolutions anew whenever an input changes shape. So there, each size of view
 * has a session of its own, and each batch is padded to the full number.
 */
public final class Network implements AutoCloseable {
    private final IOSupplier<Session> loader;
    private final Session first;
    private final List<Session> sessions = new CopyOnWriteArrayList<>();
    private final int batch;
    private final Map<Shape, Batcher<List<Tensor>, Outputs>> batchers = new HashMap<>();

    private Network(IOSupplier<Session> loader, int batch) throws IOException {
        this.loader = loader;
        this.first = loader.get();
        this.batch = first.metadata("batches").equals("true") ? batch : 1;
        sessions.add(first);
    }

    static Network open(Path pack, PackManifest.Graph graph, Device device) throws IOException {
        return open(pack, graph, device, device.batch());
    }

    static Network open(Path pack, PackManifest.Graph graph, Device device, int batch) throws IOException {
        Path file = pack.resolve(graph.file());
        return new Network(() -> Session.load(file, verified(file, graph), device, batch), batch);
    }

    /** A small graph that is part of the product and of no pack. It runs on the CPU. */
    public static Network bundled(String resource) throws IOException {
        ClassLoader product = Network.class.getClassLoader();
        return Device.CPU.load(cpu -> new Network(
                () -> Session.load(Path.of(resource), IOUtils.resourceToByteArray(resource, product), cpu, 1), 1));
    }

    private static byte[] verified(Path file, PackManifest.Graph graph) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new Mistake("the model pack is incomplete: " + file + " is missing");
        }
        byte[] content = Files.readAllBytes(file);
        if (!DigestUtils.sha256Hex(content).equalsIgnoreCase(graph.sha256())) {
            throw new Mistake(
                    "the model pack was altered: " + file + " does not match its SHA-256 in " + PackManifest.FILE);
        }
        return content;
    }

    /** Their names, in order. */
    List<String> inputs() {
        return first.inputs();
    }

    /** What the graph's file says of itself under this key, or nothing. */
    public String metadata(String key) {
        return first.metadata(key);
    }

    public Tensor run(Tensor input, String output) {
        return run(List.of(input)).tensor(output);
    }

    Outputs run(List<Tensor> tensors) {
        Outputs outputs = batch == 1
                ? first.run(List.of(tensors)).getFirst()
                : batcherFor(tensors.getFirst().shape()).run(tensors);
        outputs.byName().values().forEach(output -> requireFinite(output.values(), outputs.graph()));
        return outputs;
    }

    /** The time that it has run, over all threads. */
    public long nanos() {
        return sessions.stream().mapToLong(Session::nanos).sum();
    }

    private synchronized Batcher<List<Tensor>, Outputs> batcherFor(Shape shape) {
        if (!batchers.containsKey(shape) && !batchers.isEmpty()) {
            sessions.add(Uncheck.get(loader));
        }
        return batchers.computeIfAbsent(shape, _ -> new Batcher<>(batch, sessions.getLast()::run));
    }

    /** NaN passes under every threshold, and would read as "no finding". */
    private static void requireFinite(float[] output, String graph) {
        for (float value : output) {
            if (!Float.isFinite(value)) {
                throw new IllegalStateException(graph + " gave a value that is not a number");
            }
        }
    }

    @Override
    public void close() {
        sessions.forEach(Session::close);
    }
}
