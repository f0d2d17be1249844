package org.sonotriage.evaluation;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.evaluation.metrics.Accuracy;
import org.sonotriage.evaluation.metrics.Agreement;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.evaluation.metrics.Figure;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.evaluation.simulation.Simulation;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.CsvCells;

/** The figures overall and by source, and the simulation, as text and as files. */
public record AccuracyReport(
        String pack,
        Evaluation.Mode mode,
        Accuracy overall,
        Map<String, Accuracy> sources,
        Map<String, Agreement> descriptors,
        Simulation simulation) {
    public static AccuracyReport of(List<Outcome> outcomes, PackManifest pack, Evaluation.Mode mode) {
        Map<String, Accuracy> sources = outcomes.stream()
                .filter(each -> !each.truth().source().isEmpty())
                .collect(Collectors.groupingBy(
                        each -> each.truth().source(),
                        TreeMap::new,
                        Collectors.collectingAndThen(
                                Collectors.toList(), some -> Accuracy.of(some, pack.thresholds()))));
        return new AccuracyReport(
                pack.name() + " " + pack.version(),
                mode,
                Accuracy.of(outcomes, pack.thresholds()),
                sources,
                Agreement.of(outcomes),
                Simulation.of(outcomes, pack.thresholds()));
    }

    public String text() {
        return tables().stream().map(table -> table + "\n").collect(Collectors.joining()) + simulation.text();
    }

    List<Table> tables() {
        return descriptors.isEmpty() ? List.of(figures()) : List.of(figures(), Agreement.table(descriptors));
    }

    private Table figures() {
        Map<String, Accuracy> columns = new LinkedHashMap<>(Map.of("All images", overall));
        columns.putAll(sources);
        var table = new Table(Stream.concat(Stream.of("With 95% intervals"), columns.keySet().stream())
                .toList());
        table.add(row(
                "Benign / malignant / normal",
                columns,
                each -> each.benign() + " / " + each.malignant() + " / " + each.normal()));
        table.add(row("Not analysed", columns, each -> String.valueOf(each.notAnalysed())));
        for (Figure figure : Figure.values()) {
            table.add(row(
                    figure.title,
                    columns,
                    each -> Objects.toString(each.figures().get(figure.key), "")));
        }
        return table;
    }

    public void write(Path folder, List<Outcome> outcomes, PackManifest.Thresholds thresholds) throws IOException {
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("metrics.json").toFile(), this);
        try (var csv = CsvWriter.builder().build(folder.resolve("images.csv"))) {
            csv.writeRecord("image", "source", "label", "status", "reason", "score", "marks", "dice", "unfamiliar");
            for (Outcome each : outcomes) {
                csv.writeRecord(
                        CsvCells.asText(each.truth().image().toString()),
                        CsvCells.asText(each.truth().source()),
                        each.truth().label().name().toLowerCase(Locale.ROOT),
                        each.result().status().name(),
                        Objects.toString(each.result().reason(), ""),
                        Objects.toString(each.result().score(), ""),
                        String.valueOf(each.result().lesions().size()),
                        Objects.toString(each.dice(), ""),
                        String.valueOf(each.result().unfamiliar()));
            }
        }
        Files.writeString(folder.resolve("report.html"), ReportPage.of(this, outcomes, thresholds));
    }

    private static List<String> row(String title, Map<String, Accuracy> columns, Function<Accuracy, String> cell) {
        return Stream.concat(Stream.of(title), columns.values().stream().map(cell))
                .toList();
    }
}
