package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sonotriage.inference.PackManifest.Graph;
import org.sonotriage.inference.PackManifest.Member;
import org.sonotriage.inference.PackManifest.Stage;

/** The pack of one round, while its stages are trained. */
record Draft(Split round, List<Sample> samples, Path folder, Map<String, Stage> stages) {
    /** Adds another round's networks to a stage. */
    void join(String name, Draft other) throws IOException {
        Stage own = Objects.requireNonNull(stages.get(name));
        List<Member> members = new ArrayList<>(own.members());
        for (Member member : Objects.requireNonNull(other.stages.get(name)).members()) {
            Graph graph = member.inFloats();
            String file = name + "-" + (members.size() + 1) + ".onnx";
            Files.copy(other.folder.resolve(graph.file()), folder.resolve(file));
            members.add(new Member(new Graph(file, graph.sha256()), null));
        }
        stages.put(
                name,
                new Stage(
                        own.view(),
                        own.context(),
                        own.size(),
                        own.preparation(),
                        members,
                        own.heatMap(),
                        own.refinement(),
                        own.surroundings()));
    }

    void copy(List<Member> members, Path from) throws IOException {
        for (Member member : members) {
            for (Graph graph : member.graphs()) {
                Files.copy(from.resolve(graph.file()), folder.resolve(graph.file()));
            }
        }
    }
}
