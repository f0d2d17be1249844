package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.sonotriage.inference.PackManifest.Graph;
import org.sonotriage.inference.PackManifest.Member;
import org.sonotriage.inference.PackManifest.Stage;

/** The pack of one round, while its stages are trained. */
record Draft(Split round, List<Sample> samples, Path folder, Map<String, Stage> stages) {
    void copy(List<Member> members, Path from) throws IOException {
        for (Member member : members) {
            for (Graph graph : member.graphs()) {
                Files.copy(from.resolve(graph.file()), folder.resolve(graph.file()));
            }
        }
    }
}
