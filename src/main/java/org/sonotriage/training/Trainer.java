package org.sonotriage.training;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Graph;
import org.sonotriage.inference.PackManifest.Member;
import org.sonotriage.inference.PackManifest.View;

/**
 * Has Python train the networks of one stage. Jobs are named by their content and the trainer's code, so running again
 * resumes what was cut short, repeats nothing that is done, and keeps nothing that is out of date.
 */
record Trainer(Python python, Path work, Device device, boolean quick, int atOnce) {
    /** The frozen network that heads take their tokens from, with its graph in the work folder. */
    record Encoder(String graph, int views) {}

    /**
     * What a head learns from, beside its images.
     *
     * @param rounds for each round, the graph of each earlier stage
     */
    record Earlier(@Nullable Encoder encoder, List<Map<String, String>> rounds) {
        static final Earlier NOTHING = new Earlier(null, List.of());
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Job(
            Recipe.Network network,
            int size,
            double context,
            @Nullable View view,
            int seed,
            boolean pretrained,
            String samples,
            String trainer,
            @Nullable String start,
            @Nullable Integer surroundings,
            @Nullable Encoder encoder,
            List<Map<String, String>> rounds) {}

    /** Puts the stage's ONNX files into the pack's folder. */
    PackManifest.Stage train(
            String name, View usual, Recipe.Stage stage, List<Sample> samples, Earlier earlier, Path pack)
            throws IOException {
        String index = save("samples", samples) + ".json";
        List<Member> members = new ArrayList<>();
        for (Recipe.Network network : stage.networks()) {
            int number = members.size() + 1;
            String job =
                    run(name, network.asJob(quick), stage, number, index, network.isHead() ? earlier : Earlier.NOTHING);
            Graph inFloats = copy(job + ".onnx", pack.resolve(name + "-" + number + ".onnx"));
            members.add(
                    Boolean.TRUE.equals(stage.integers())
                            ? new Member(
                                    copy(inIntegers(job), pack.resolve(name + "-" + number + ".int8.onnx")), inFloats)
                            : new Member(inFloats, null));
        }
        return new PackManifest.Stage(
                Objects.requireNonNullElse(stage.view(), usual),
                stage.context(),
                stage.size(),
                stage.steps(),
                members,
                stage.heatMap(),
                stage.refinement(),
                stage.surroundings());
    }

    /** Lets later jobs read a graph of a pack. Returns its name in the work folder. */
    String offer(Member member, Path pack) throws IOException {
        String name = member.inFloats().sha256() + ".onnx";
        Files.copy(pack.resolve(member.inFloats().file()), work.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        return name;
    }

    /** Returns the job's name. */
    private String run(
            String name, Recipe.Network network, Recipe.Stage stage, int seed, String samples, Earlier earlier)
            throws IOException {
        Recipe.Network continued = network.continues();
        String start = continued == null ? null : run(name, continued, stage, seed, samples, earlier);
        String job = save(
                name,
                new Job(
                        network,
                        stage.size(),
                        stage.context(),
                        stage.view(),
                        seed,
                        !quick,
                        samples,
                        codeDigest(),
                        start,
                        stage.surroundings(),
                        earlier.encoder,
                        earlier.rounds));
        if (!Files.exists(work.resolve(job + ".onnx"))) {
            python.runAmong(
                    atOnce,
                    "training the " + name + " failed; the same command resumes it",
                    "-m",
                    "trainer",
                    work.resolve(job + ".json").toString(),
                    device.toString());
        }
        return job;
    }

    private String codeDigest() throws IOException {
        Path toolkit = python.toolkit();
        var digests = new StringBuilder(DigestUtils.sha256Hex(Files.readAllBytes(toolkit.resolve("requirements.txt"))));
        try (Stream<Path> files = Files.walk(toolkit.resolve("trainer"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".py"))
                    .sorted()
                    .toList()) {
                digests.append(toolkit.relativize(file)).append(DigestUtils.sha256Hex(Files.readAllBytes(file)));
            }
        }
        return DigestUtils.sha256Hex(digests.toString());
    }

    /** Returns the file's name. */
    private String inIntegers(String job) throws IOException {
        String file = job + ".int8.onnx";
        python.run(
                "converting " + job + " to integers failed",
                "-m",
                "trainer.integers",
                work.resolve(job + ".onnx").toString(),
                work.resolve(file).toString());
        return file;
    }

    private Graph copy(String trained, Path file) throws IOException {
        byte[] graph = Files.readAllBytes(work.resolve(trained));
        Files.write(file, graph);
        return new Graph(file.getFileName().toString(), DigestUtils.sha256Hex(graph));
    }

    private String save(String kind, Object content) throws IOException {
        byte[] json = new ObjectMapper().writeValueAsBytes(content);
        String name = kind + "-" + DigestUtils.sha256Hex(json).substring(0, 12);
        Files.write(work.resolve(name + ".json"), json);
        return name;
    }
}
