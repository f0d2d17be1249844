package org.sonotriage.training;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Graph;
import org.sonotriage.inference.PackManifest.Member;
import org.sonotriage.inference.Preparation;

/**
 * Has Python train the networks of one stage. Jobs are named by their content, so running again resumes what was cut
 * short and repeats nothing that is done.
 */
record Trainer(Python python, Path work, Device device, boolean quick, Consumer<String> say) {
    private record Job(
            Recipe.Network network, int size, double context, int seed, boolean pretrained, String samples) {}

    /** Puts the stage's ONNX files into the pack's folder. */
    PackManifest.Stage train(String name, PackManifest.View view, Recipe.Stage stage, List<Sample> samples, Path pack)
            throws IOException {
        String index = save("samples", samples) + ".json";
        List<Member> members = new ArrayList<>();
        for (Recipe.Network network : stage.networks()) {
            int number = members.size() + 1;
            var asRun = quick
                    ? new Recipe.Network(
                            network.architecture(), network.backbone(), 1, network.batch(), network.learningRate())
                    : network;
            String job = save(name, new Job(asRun, stage.size(), stage.context(), number, !quick, index));
            say.accept("Training " + name + " " + number + " of "
                    + stage.networks().size() + " on " + network.backbone() + " (" + job + ")");
            if (!Files.exists(work.resolve(job + ".onnx"))) {
                python.run(
                        "training the " + name + " failed; the same command resumes it",
                        "-m",
                        "trainer",
                        work.resolve(job + ".json").toString(),
                        device.toString());
            }
            byte[] graph = Files.readAllBytes(work.resolve(job + ".onnx"));
            String file = name + "-" + number + ".onnx";
            Files.write(pack.resolve(file), graph);
            members.add(new Member(new Graph(file, DigestUtils.sha256Hex(graph)), null));
        }
        return new PackManifest.Stage(view, stage.context(), stage.size(), List.of(Preparation.RESIZE), members, null);
    }

    private String save(String kind, Object content) throws IOException {
        byte[] json = new ObjectMapper().writeValueAsBytes(content);
        String name = kind + "-" + DigestUtils.sha256Hex(json).substring(0, 12);
        Files.write(work.resolve(name + ".json"), json);
        return name;
    }
}
