package org.sonotriage.inference;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.PackManifest.Thresholds;

/** A model pack, verified and loaded on one device. */
public final class Pack implements AutoCloseable {
    private final PackManifest manifest;
    private final Device device;
    private final List<Ensemble> stages = new ArrayList<>();

    private Pack(PackManifest manifest, Device device) {
        this.manifest = manifest;
        this.device = device;
    }

    public static Pack open(Path folder, Device device) throws IOException {
        return open(folder, PackManifest.read(folder), device);
    }

    /** With a site's own thresholds, where it has any. They decide marks too, so they count in the digest. */
    public static Pack open(Path folder, Device device, Optional<Double> medium, Optional<Double> high)
            throws IOException {
        PackManifest manifest = PackManifest.read(folder);
        Thresholds own = manifest.thresholds();
        try {
            manifest = manifest.with(own.movedTo(medium.orElse(own.medium()), high.orElse(own.high())));
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        return open(folder, manifest, device);
    }

    public static Pack open(Path folder, PackManifest manifest, Device device) throws IOException {
        var pack = new Pack(manifest, device.resolve());
        try {
            for (var stage : List.of(manifest.detector(), manifest.segmenter(), manifest.classifier())) {
                pack.stages.add(Ensemble.open(folder, stage, pack.device));
            }
            if (manifest.surveyor() != null) {
                pack.stages.add(Ensemble.open(folder, manifest.surveyor(), pack.device));
            }
            pack.tryOut(folder);
            return pack;
        } catch (IOException e) {
            pack.close();
            throw e;
        }
    }

    public PackManifest manifest() {
        return manifest;
    }

    public Device device() {
        return device;
    }

    public Detector detector() {
        return new Detector(stages.get(0));
    }

    public Segmenter segmenter() {
        return new Segmenter(stages.get(1));
    }

    public Classifier classifier() {
        return new Classifier(stages.get(2));
    }

    public Optional<Surveyor> surveyor() {
        return stages.stream().skip(3).findFirst().map(Surveyor::new);
    }

    /** A graph that does not fit its description should stop the start, not fail every image. */
    private void tryOut(Path folder) throws IOException {
        var blank = new Tissue(new Picture(16, 16, 1, new byte[16 * 16]), 1);
        try {
            detector().propose(blank);
            surveyor().ifPresent(surveyor -> surveyor.survey(blank));
            segmenter().segment(blank, blank.grey().bounds());
            classifier().classify(blank, Mask.where(blank.grey().bounds(), (x, y) -> true));
        } catch (RuntimeException e) {
            throw new IOException("the model pack at " + folder + " does not run: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        stages.forEach(Ensemble::close);
    }
}
