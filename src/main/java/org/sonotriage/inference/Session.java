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
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sonotriage.Mistake;

/** A graph as the engine has loaded it, and the way of tensors into it and out. */
final class Session implements AutoCloseable {
    private final Model model;
    private final List<String> inputs;
    private final LongAdder nanos = new LongAdder();

    private Session(Model model) {
        this.model = model;
        this.inputs = List.copyOf(model.getBlock().describeInput().keys());
    }

    static Session load(Path file, byte[] content, Device device, int batch) throws IOException {
        Model model = Model.newInstance(String.valueOf(file.getFileName()), device.toDjl(), Device.ENGINE);
        try {
            model.load(new ByteArrayInputStream(content), Map.of("sessionOptions", options(batch)));
            return new Session(model);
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
        // Frames are searched side by side, which uses the cores better than splitting one small network.
        options.setIntraOpNumThreads(1);
        options.setInterOpNumThreads(1);
        if (batch == 1) {
            // With every shape known, more operators are fused.
            options.setSymbolicDimensionValue("batch", 1);
        }
        return options;
    }

    List<String> inputs() {
        return inputs;
    }

    String metadata(String key) {
        return model.getBlock().getCustomMetadata().getOrDefault(key, "");
    }

    long nanos() {
        return nanos.sum();
    }

    /** Each view is a tensor for each input. */
    List<Outputs> run(List<List<Tensor>> views) {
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
        if (tensors.size() == 1) {
            return memory.create(first.values(), first.shape());
        }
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
                float[] own = count == 1 ? all : Arrays.copyOfRange(all, i * length, (i + 1) * length);
                parts.get(i).byName().put(output.getName(), new Tensor(shape, own));
            }
        }
        return parts;
    }

    @Override
    public void close() {
        model.close();
    }
}
