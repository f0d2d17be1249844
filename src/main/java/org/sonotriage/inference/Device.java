package org.sonotriage.inference;

import ai.djl.engine.Engine;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;

/**
 * Where networks run. The only place that decides it.
 *
 * @param fallback why {@code auto} took the CPU
 */
public record Device(Kind kind, int index, @Nullable String fallback) {
    static {
        // DJL otherwise calls a cloud metadata address as it starts. No network is opened without a device.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
    }

    static final String ENGINE = "OnnxRuntime";

    private static final int GPU_BATCH = 8;

    /** Enough for colour frames of 1920 x 1080. */
    private static final long HEAP_FOR_A_LANE = 40 << 20;

    private static final long HEAP_FOR_RESULTS = 160 << 20;

    public static final Device AUTO = new Device(Kind.AUTO, 0);
    public static final Device CPU = new Device(Kind.CPU, 0);

    /** {@code AUTO} is a GPU where one works, and the CPU otherwise. */
    public enum Kind {
        AUTO,
        CPU,
        CUDA
    }

    public Device(Kind kind, int index) {
        this(kind, index, null);
    }

    public static Device parse(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT);
        if (!name.matches("AUTO|CPU|CUDA(:[0-9]{1,2})?")) {
            throw new IllegalArgumentException("'" + text + "' is not auto, cpu, cuda or cuda:N");
        }
        return name.contains(":")
                ? new Device(Kind.CUDA, Integer.parseInt(name.substring(5)))
                : new Device(Kind.valueOf(name), 0);
    }

    /** Something that is set up on a device. */
    interface Loading<T> {
        T on(Device device) throws IOException;
    }

    /** Only loading tells for sure whether a GPU works: its libraries may be there when it is not. */
    <T> T load(Loading<T> loading) throws IOException {
        NativeLibraries.unpack();
        return kind == Kind.CPU ? loading.on(this) : load(loading, cudaObstacle());
    }

    <T> T load(Loading<T> loading, Optional<String> cudaObstacle) throws IOException {
        String why;
        try {
            if (cudaObstacle.isEmpty()) {
                return loading.on(new Device(Kind.CUDA, index));
            }
            why = cudaObstacle.get();
        } catch (IOException | RuntimeException e) {
            // ONNX Runtime wraps CUDA's own words in lines of C++.
            why = String.valueOf(e.getMessage())
                    .replaceFirst("(?s).*(CUDA failure [^;]*).*", "$1")
                    .strip();
        }
        if (kind == Kind.CUDA) {
            throw new Mistake("cannot use " + this + ": " + why);
        }
        return loading.on(new Device(Kind.CPU, 0, why));
    }

    /** How many images to analyse side by side. On a GPU, those that wait for it make up its next batch. */
    public int lanes() {
        return lanes(
                Runtime.getRuntime().availableProcessors(), Runtime.getRuntime().maxMemory());
    }

    int lanes(int cores, long heapBytes) {
        return (int) Math.max(1, Math.min(Math.max(batch(), cores), (heapBytes - HEAP_FOR_RESULTS) / HEAP_FOR_A_LANE));
    }

    public String description() {
        return fallback == null ? toString() : this + " (auto fell back: " + fallback + ")";
    }

    /** A CPU gains nothing by batches. */
    int batch() {
        return kind == Kind.CUDA ? GPU_BATCH : 1;
    }

    ai.djl.Device toDjl() {
        return kind == Kind.CUDA ? ai.djl.Device.gpu(index) : ai.djl.Device.cpu();
    }

    private Optional<String> cudaObstacle() {
        if (!OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA)) {
            return Optional.of("this build has no CUDA support; build a checkout or a release with SONOTRIAGE_CUDA=1");
        }
        // A provider can only be tried once the engine has set up its environment.
        Engine.getEngine(ENGINE);
        try (var options = new OrtSession.SessionOptions()) {
            options.addCUDA(index);
            return Optional.empty();
        } catch (OrtException e) {
            return Optional.of("it needs an NVIDIA GPU, CUDA 12 and cuDNN 9 (" + e.getMessage() + ")");
        }
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + (kind == Kind.CUDA ? ":" + index : "");
    }
}
