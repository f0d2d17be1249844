package org.sonotriage.inference;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;

/** The networks of one stage, which all see the same prepared view. */
record Ensemble(PackManifest.Stage stage, List<Network> members) implements AutoCloseable {
    static Ensemble open(Path pack, PackManifest.Stage stage, Device device) throws IOException {
        var ensemble = new Ensemble(stage, new ArrayList<>());
        try {
            for (PackManifest.Member member : stage.members()) {
                PackManifest.Graph forCuda = device.kind() == Device.Kind.CUDA ? member.cuda() : null;
                ensemble.members.add(Network.open(pack, forCuda == null ? member.graph() : forCuda, device));
            }
            return ensemble;
        } catch (IOException | RuntimeException e) {
            ensemble.close();
            throw e;
        }
    }

    Box window(Tissue tissue, Box lesion) {
        return switch (stage.view()) {
            case WHOLE -> tissue.grey().bounds();
            case CROP -> lesion.squareAround(stage.context(), tissue.pixelAspect());
            case BOX -> lesion.scaled(stage.context());
        };
    }

    long nanos() {
        return members.stream().mapToLong(Network::nanos).sum();
    }

    /** Only a classifier has an outline to show. */
    List<Network.Outputs> run(Tissue tissue, Box window, Mask outline) {
        Picture view = Preparation.apply(stage.preparation(), tissue.grey().crop(window), stage.size());
        return members.stream()
                .map(member -> member.run(view, () -> outline.picture(window).resize(stage.size(), stage.size())))
                .toList();
    }

    /** Each output that all members give, averaged. */
    Network.Outputs mean(Tissue tissue, Box window, Mask outline) {
        List<Network.Outputs> all = run(tissue, window, outline);
        Map<String, float[]> means = new HashMap<>();
        for (String name : all.get(0).byName().keySet()) {
            if (all.stream().allMatch(outputs -> outputs.byName().containsKey(name))) {
                means.put(
                        name,
                        mean(all.stream().map(outputs -> outputs.get(name)).toList()));
            }
        }
        return new Network.Outputs(all.stream().map(Network.Outputs::graph).collect(Collectors.joining(" or ")), means);
    }

    private static float[] mean(List<float[]> all) {
        var mean = new float[all.get(0).length];
        for (float[] values : all) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += values[i] / all.size();
            }
        }
        return mean;
    }

    @Override
    public void close() {
        members.forEach(Network::close);
    }
}
