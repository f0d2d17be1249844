package org.sonotriage.inference;

import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.EngineException;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.translate.NoopTranslator;
import ai.djl.translate.TranslateException;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession.SessionOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.sonotriage.Mistake;

/** One ONNX graph on DJL. Any number of threads may run it. */
public final class Network implements AutoCloseable {
    private final Model model;
    private final List<String> inputs;
    private final int batch;
    /** Only views of one size can run together. */
    private final Map<Shape, Batcher<List<Tensor>, Outputs>> batchers = new ConcurrentHashMap<>();

    private final LongAdder nanos = new LongAdder();

    private Network(Model model, int batch) {
        this.model = model;
        this.inputs = List.copyOf(model.getBlock().describeInput().keys());
        this.batch = "true".equals(model.getBlock().getCustomMetadata().get("batches")) ? batch : 1;
    }

    static Network open(Path pack, PackManifest.Graph graph, Device device) throws IOException {
        return open(pack, graph, device, device.batch());
    }

    static Network open(Path pack, PackManifest.Graph graph, Device device, int batch) throws IOException {
        Path file = pack.resolve(graph.file());
        if (!Files.isRegularFile(file)) {
            throw new Mistake("the model pack is incomplete: " + file + " is missing");
        }
        byte[] content = Files.readAllBytes(file);
        if (!DigestUtils.sha256Hex(content).equalsIgnoreCase(graph.sha256())) {
            throw new Mistake(
                    "the model pack was altered: " + file + " does not match its SHA-256 in " + PackManifest.FILE);
        }
        return load(graph.file(), file, content, device, batch);
    }

    /** A small graph that is part of the product and of no pack. It runs on the CPU. */
    public static Network bundled(String resource) throws IOException {
        byte[] content = IOUtils.resourceToByteArray(resource, Network.class.getClassLoader());
        return Device.CPU.load(cpu -> load(resource, Path.of(resource), content, cpu, 1));
    }

    private static Network load(String name, Path file, byte[] content, Device device, int batch) throws IOException {
        Model model = Model.newInstance(name, device.toDjl(), Device.ENGINE);
        try {
            model.load(new ByteArrayInputStream(content), Map.of("sessionOptions", options(batch)));
            return new Network(model, batch);
        } catch (MalformedModelException | EngineException | OrtException e) {
            model.close();
            throw new Mistake(
                    file + " cannot be loaded on " + device + ": "
                            + (e.getCause() == null ? e : e.getCause()).getMessage(),
                    e);
        }
    }

    private static SessionOptions options(int batch) throws OrtException {
        var options = new SessionOptions();
        // Images are analysed side by side, which uses the cores better than splitting one small network.
        options.setIntraOpNumThreads(1);
        options.setInterOpNumThreads(1);
        if (batch == 1) {
            // With every shape known, more operators are fused.
            options.setSymbolicDimensionValue("batch", 1);
        }
        return options;
    }

    /** Their names, in order. */
    List<String> inputs() {
        return inputs;
    }

    /** What the graph's file says of itself under this key, or nothing. */
    public String metadata(String key) {
        return model.getBlock().getCustomMetadata().getOrDefault(key, "");
    }

    public Tensor run(Tensor input, String output) {
        return run(List.of(input)).tensor(output);
    }

    Outputs run(List<Tensor> tensors) {
        Outputs outputs = batch == 1
                ? runTogether(List.of(tensors)).getFirst()
                : batchers.computeIfAbsent(tensors.getFirst().shape(), _ -> new Batcher<>(batch, this::runTogether))
                        .run(tensors);
        outputs.byName().values().forEach(output -> requireFinite(output.values()));
        return outputs;
    }

    /** The time that it has run, over all threads. */
    long nanos() {
        return nanos.sum();
    }

    List<Outputs> runTogether(List<List<Tensor>> views) {
        try (NDManager memory = model.getNDManager().newSubManager();
                var predictor = model.newPredictor(new NoopTranslator())) {
            var tensors = new NDList(IntStream.range(0, inputs.size())
                    .mapToObj(input ->
                            stacked(views.stream().map(each -> each.get(input)).toList(), memory))
                    .toList());
            long start = System.nanoTime();
            try (NDList outputs = predictor.predict(tensors)) {
                nanos.add(System.nanoTime() - start);
                return split(outputs, views.size());
            }
        } catch (TranslateException e) {
            throw new IllegalStateException(model.getName() + " failed: " + e.getMessage(), e);
        }
    }

    private static NDArray stacked(List<Tensor> tensors, NDManager memory) {
        Tensor first = tensors.getFirst();
        FloatBuffer values = FloatBuffer.allocate(tensors.size() * first.values().length);
        tensors.forEach(tensor -> values.put(tensor.values()));
        return memory.create(
                values.array(), new Shape(tensors.size()).addAll(first.shape().slice(1)));
    }

    private List<Outputs> split(NDList outputs, int count) {
        List<Outputs> parts = Stream.generate(() -> new Outputs(model.getName(), new HashMap<>()))
                .limit(count)
                .toList();
        for (NDArray output : outputs) {
            float[] all = output.size() == 0 ? new float[0] : output.toFloatArray();
            int length = all.length / count;
            Shape shape = count == 1 ? output.getShape() : Shape.update(output.getShape(), 0, 1);
            for (int i = 0; i < count; i++) {
                parts.get(i)
                        .byName()
                        .put(
                                output.getName(),
                                new Tensor(shape, Arrays.copyOfRange(all, i * length, (i + 1) * length)));
            }
        }
        return parts;
    }

    /** NaN passes under every threshold, and would read as "no finding". */
    private void requireFinite(float[] output) {
        for (float value : output) {
            if (!Float.isFinite(value)) {
                throw new IllegalStateException(model.getName() + " gave a value that is not a number");
            }
        }
    }

    @Override
    public void close() {
        model.close();
    }
}
