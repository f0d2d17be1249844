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
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.imaging.Picture;

/** One ONNX graph on DJL. Any number of threads may run it. */
final class Network implements AutoCloseable {

    /** Images are analysed side by side, which uses the cores better than splitting one small network. */
    private static final Map<String, String> OPTIONS = Map.of("intraOpNumThreads", "1", "interOpNumThreads", "1");

    /** A graph's outputs, flattened. */
    record Outputs(String graph, Map<String, float[]> byName) {
        float[] get(String name) {
            float[] output = byName.get(name);
            if (output == null) {
                throw new IllegalStateException(graph + " has no output named '" + name + "'");
            }
            return output;
        }
    }

    private final Model model;
    private final boolean takesOutline;

    private Network(Model model) {
        this.model = model;
        this.takesOutline = model.getBlock().describeInput().size() > 1;
    }

    static Network open(Path pack, PackManifest.Graph graph, Device device) throws IOException {
        Path file = pack.resolve(graph.file());
        if (!Files.isRegularFile(file)) {
            throw new IOException("the model pack is incomplete: " + file + " is missing");
        }
        byte[] content = Files.readAllBytes(file);
        if (!DigestUtils.sha256Hex(content).equalsIgnoreCase(graph.sha256())) {
            throw new IOException(
                    "the model pack was altered: " + file + " does not match its SHA-256 in " + PackManifest.FILE);
        }
        Model model = Model.newInstance(graph.file(), device.toDjl(), Device.ENGINE);
        try {
            model.load(new ByteArrayInputStream(content), OPTIONS);
            return new Network(model);
        } catch (MalformedModelException | EngineException e) {
            model.close();
            throw new IOException(
                    file + " cannot be loaded on " + device + ": "
                            + (e.getCause() == null ? e : e.getCause()).getMessage(),
                    e);
        }
    }

    /** The outline goes to a graph with a second input. */
    Outputs run(Picture grey, Supplier<Picture> outline) {
        try (NDManager memory = model.getNDManager().newSubManager();
                var predictor = model.newPredictor(new NoopTranslator());
                NDList outputs = predictor.predict(takesOutline
                        ? new NDList(tensor(grey, memory), tensor(outline.get(), memory))
                        : new NDList(tensor(grey, memory)))) {
            Map<String, float[]> byName = new HashMap<>();
            outputs.forEach(
                    output -> byName.put(output.getName(), output.size() == 0 ? new float[0] : output.toFloatArray()));
            byName.values().forEach(this::requireFinite);
            return new Outputs(model.getName(), byName);
        } catch (TranslateException e) {
            throw new IllegalStateException(model.getName() + " failed: " + e.getMessage(), e);
        }
    }

    private static NDArray tensor(Picture grey, NDManager memory) {
        var levels = new float[grey.samples().length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (grey.samples()[i] & 0xFF) / 255f;
        }
        return memory.create(levels, new Shape(1, 1, grey.height(), grey.width()));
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
