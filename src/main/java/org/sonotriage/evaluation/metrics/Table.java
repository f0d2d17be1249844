package org.sonotriage.evaluation.metrics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Markdown that also reads well in a terminal. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    public Table(List<String> header) {
        rows.add(header);
        rows.add(Collections.nCopies(header.size(), "---"));
    }

    public void add(List<String> row) {
        rows.add(row);
    }

    public List<String> header() {
        return rows.getFirst();
    }

    public List<List<String>> rows() {
        return List.copyOf(rows.subList(2, rows.size()));
    }

    @Override
    public String toString() {
        String format = IntStream.range(0, rows.getFirst().size())
                .mapToObj(column -> "%-" + width(column) + "s")
                .collect(Collectors.joining(" | ", "| ", " |\n"));
        return rows.stream().map(row -> format.formatted(row.toArray())).collect(Collectors.joining());
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
