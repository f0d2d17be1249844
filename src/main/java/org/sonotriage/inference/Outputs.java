package org.sonotriage.inference;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a graph gave for one view. */
record Outputs(String graph, Map<String, Tensor> byName) {
    /** Of those named outputs that all have. */
    static Outputs mean(List<Outputs> all, Set<String> names) {
        Map<String, Tensor> means = new HashMap<>();
        for (String name : names) {
            if (all.stream().allMatch(outputs -> outputs.has(name))) {
                means.put(name, mean(all.stream().map(each -> each.tensor(name)).toList()));
            }
        }
        return new Outputs(all.stream().map(Outputs::graph).collect(Collectors.joining(" or ")), means);
    }

    private static Tensor mean(List<Tensor> all) {
        var mean = new float[all.getFirst().values().length];
        for (Tensor tensor : all) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += tensor.values()[i] / all.size();
            }
        }
        return new Tensor(all.getFirst().shape(), mean);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** Flattened. */
    float[] get(String name) {
        return tensor(name).values();
    }

    Tensor tensor(String name) {
        Tensor output = byName.get(name);
        if (output == null) {
            throw new IllegalStateException(graph + " has no output named '" + name + "'");
        }
        return output;
    }
}
