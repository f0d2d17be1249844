package org.sonotriage.evaluation;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sonotriage.inference.PackManifest;

/** The figures overall and by source, as a table and as files. */
public record AccuracyReport(String pack, boolean trueOutlines, Accuracy overall, Map<String, Accuracy> sources) {
    public static AccuracyReport of(List<Outcome> outcomes, PackManifest pack, boolean trueOutlines) {
        Map<String, Accuracy> sources = outcomes.stream()
                .filter(each -> !each.truth().source().isEmpty())
                .collect(Collectors.groupingBy(
                        each -> each.truth().source(),
                        TreeMap::new,
                        Collectors.collectingAndThen(
                                Collectors.toList(), some -> Accuracy.of(some, pack.thresholds()))));
        return new AccuracyReport(
                pack.name() + " " + pack.version(), trueOutlines, Accuracy.of(outcomes, pack.thresholds()), sources);
    }

    /** Markdown that also reads well in a terminal. */
    public String table() {
        Map<String, Accuracy> columns = new LinkedHashMap<>(Map.of("All images", overall));
        columns.putAll(sources);
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(Stream.of("With 95% intervals"), columns.keySet().stream())
                .toList());
        rows.add(row("---", columns, each -> "---"));
        rows.add(row(
                "Benign / malignant / normal",
                columns,
                each -> each.benign() + " / " + each.malignant() + " / " + each.normal()));
        rows.add(row("Not analysed", columns, each -> String.valueOf(each.notAnalysed())));
        for (Figure figure : Figure.values()) {
            rows.add(row(
                    figure.title,
                    columns,
                    each -> Objects.toString(each.figures().get(figure.key), "")));
        }
        String format = IntStream.rangeClosed(0, columns.size())
                .mapToObj(column -> "%-"
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(Collectors.joining(" | ", "| ", " |\n"));
        return rows.stream().map(row -> format.formatted(row.toArray())).collect(Collectors.joining());
    }

    public void write(Path folder, List<Outcome> outcomes) throws IOException {
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("metrics.json").toFile(), this);
        try (var csv = CsvWriter.builder().build(folder.resolve("images.csv"))) {
            csv.writeRecord("image", "source", "label", "status", "reason", "score", "marks", "dice");
            for (Outcome each : outcomes) {
                csv.writeRecord(
                        asText(each.truth().image().toString()),
                        asText(each.truth().source()),
                        each.truth().label().name().toLowerCase(Locale.ROOT),
                        each.result().status().name(),
                        Objects.toString(each.result().reason(), ""),
                        Objects.toString(each.result().score(), ""),
                        String.valueOf(each.result().lesions().size()),
                        Objects.toString(each.dice(), ""));
            }
        }
    }

    private static List<String> row(String title, Map<String, Accuracy> columns, Function<Accuracy, String> cell) {
        return Stream.concat(Stream.of(title), columns.values().stream().map(cell))
                .toList();
    }

    /** A spreadsheet would run such a cell as a formula. */
    private static String asText(String cell) {
        return cell.matches("(?s)[-=+@\\t\\r].*") ? "'" + cell : cell;
    }
}
