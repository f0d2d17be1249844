package org.sonotriage.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Grouping that keeps the order, so that the same study always gives the same objects. */
public final class Groups {
    private Groups() {}

    public static <T> List<List<T>> of(List<T> all, Function<T, Object> key) {
        return List.copyOf(all.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
