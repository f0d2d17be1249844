package org.sonotriage.inference;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/** A model pack, verified and loaded on one device. */
public final class Pack implements AutoCloseable {
    private final PackManifest manifest;
    private final Device device;
    private final @Nullable Network encoder;
    private final Map<PackManifest.Stage, Ensemble> stages = new ConcurrentHashMap<>();

    private Pack(PackManifest manifest, Device device, @Nullable Network encoder) {
        this.encoder = encoder;
        this.manifest = manifest;
        this.device = device;
    }

    public static Pack open(Path folder, Device device) throws IOException {
        return open(folder, PackManifest.read(folder), device);
    }

    public static Pack open(Path folder, PackManifest manifest, Device device) throws IOException {
        return device.load(chosen -> openOn(chosen, folder, manifest));
    }

    /** For training, which needs the detector's mistakes before the later stages exist. */
    public static Pack openDetector(Path folder, PackManifest manifest, Device device) throws IOException {
        return device.load(
                chosen -> load(chosen, folder, manifest, Stream.of(manifest.detector(), manifest.surveyor())));
    }

    static Pack openOn(Device device, Path folder, PackManifest manifest) {
        Pack pack = load(
                device,
                folder,
                manifest,
                Stream.of(manifest.classifier(), manifest.detector(), manifest.segmenter(), manifest.surveyor()));
        try {
            pack.tryOut(folder);
            return pack;
        } catch (RuntimeException e) {
            pack.close();
            throw e;
        }
    }

    private static Pack load(
            Device device, Path folder, PackManifest manifest, Stream<PackManifest.@Nullable Stage> wanted) {
        PackManifest.Member shared = manifest.encoder();
        var pack = new Pack(
                manifest,
                device,
                shared == null ? null : Uncheck.get(() -> Network.open(folder, shared.graphFor(device), device)));
        // Side by side, since loading is much of a cold start.
        List<RuntimeException> faults = wanted.filter(Objects::nonNull).distinct().toList().parallelStream()
                .flatMap(stage -> pack.load(folder, stage).stream())
                .toList();
        if (!faults.isEmpty()) {
            pack.close();
            throw faults.getFirst();
        }
        return pack;
    }

    /** A fault is returned, so that all have finished loading before any is closed. */
    private Optional<RuntimeException> load(Path folder, PackManifest.Stage stage) {
        try {
            stages.put(stage, Ensemble.open(folder, stage, encoder, device));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(new UncheckedIOException(e));
        } catch (RuntimeException e) {
            return Optional.of(e);
        }
    }

    /** The time spent inside the networks so far, over all threads. */
    public long networkNanos() {
        return stages.values().stream().mapToLong(Ensemble::nanos).sum() + (encoder == null ? 0 : encoder.nanos());
    }

    public PackManifest manifest() {
        return manifest;
    }

    public Device device() {
        return device;
    }

    public Detector detector() {
        PackManifest.Stage surveyor = manifest.surveyor();
        return new Detector(networksOf(manifest.detector()), surveyor == null ? null : networksOf(surveyor));
    }

    public Segmenter segmenter() {
        return new Segmenter(networksOf(manifest.segmenter()));
    }

    public Classifier classifier() {
        return new Classifier(networksOf(manifest.classifier()));
    }

    private Ensemble networksOf(PackManifest.Stage stage) {
        return Objects.requireNonNull(stages.get(stage));
    }

    /** A graph that does not fit its description should stop the start, not fail every image. */
    private void tryOut(Path folder) {
        var blank = new Tissue(new Picture(16, 16, 1, new byte[16 * 16]), 1);
        try {
            detector().detect(blank);
            segmenter().segment(blank, blank.grey().bounds());
            classifier()
                    .classify(
                            blank,
                            blank.grey().bounds(),
                            Mask.where(blank.grey().bounds(), (x, y) -> true));
        } catch (RuntimeException e) {
            throw new Mistake("the model pack at " + folder + " does not run: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        stages.values().forEach(Ensemble::close);
        if (encoder != null) {
            encoder.close();
        }
    }
}
