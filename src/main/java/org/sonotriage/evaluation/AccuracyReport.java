package org.sonotriage.evaluation;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.evaluation.metrics.Accuracy;
import org.sonotriage.evaluation.metrics.Agreement;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.evaluation.metrics.Figure;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.evaluation.simulation.ExaminationAuc;
import org.sonotriage.evaluation.simulation.Examinations;
import org.sonotriage.evaluation.simulation.Simulation;
import org.sonotriage.inference.PackManifest;

/** Its scope, the examinations, the figures overall and by source, and the simulation, as text and as files. */
public record AccuracyReport(
        String pack,
        Evaluation.Mode mode,
        Scope scope,
        Examinations examinations,
        Accuracy overall,
        Map<String, Accuracy> sources,
        Map<String, Agreement> descriptors,
        Simulation simulation) {
    private static final int MOST_PATIENTS_PRINTED = 40;

    public static AccuracyReport of(
            Selection selection, List<Outcome> outcomes, PackManifest pack, Evaluation.Mode mode) {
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
                Scope.of(selection, outcomes, pack, mode),
                Examinations.of(outcomes, pack.thresholds()),
                Accuracy.of(outcomes, pack.thresholds()),
                sources,
                Agreement.of(outcomes),
                Simulation.of(outcomes, pack.thresholds()));
    }

    public String text() {
        return text(
                scope.text(),
                examinations.patients().size() > MOST_PATIENTS_PRINTED
                        ? List.of()
                        : List.of(examinations.patientByPatient()));
    }

    /** For a model card, which is passed on: it names no file and no patient. */
    public String textWithoutNames() {
        return text(scope.textWithoutNames(), List.of());
    }

    private String text(String top, List<Table> patients) {
        return top + "\n"
                + Stream.of(leadingTables(), patients, tables())
                        .flatMap(List::stream)
                        .filter(table -> !table.rows().isEmpty())
                        .map(table -> table + "\n")
                        .collect(Collectors.joining())
                + simulation.text();
    }

    List<Table> leadingTables() {
        var headline = new Table(List.of("Figure", "With its 95% interval"));
        headline.add(List.of(
                ExaminationAuc.TITLE, Objects.toString(examinations.auc(), "needs images with and without cancer")));
        headline.add(List.of(
                Figure.LESIONS_OUTLINED.title,
                Objects.toString(overall.figures().get(Figure.LESIONS_OUTLINED.key), "needs masks")));
        return List.of(headline, examinations.priorities());
    }

    List<Table> tables() {
        return List.of(figures(), Agreement.table(descriptors));
    }

    private Table figures() {
        Map<String, Accuracy> columns = new LinkedHashMap<>(Map.of("All images", overall));
        columns.putAll(sources);
        return sideBySide(columns);
    }

    public static Table sideBySide(Map<String, Accuracy> columns) {
        var table = new Table(Stream.concat(Stream.of("With 95% intervals"), columns.keySet().stream())
                .toList());
        BiConsumer<String, Function<Accuracy, String>> row = (title, cell) -> table.add(
                Stream.concat(Stream.of(title), columns.values().stream().map(cell))
                        .toList());
        row.accept(
                "Benign / malignant / normal",
                each -> each.benign() + " / " + each.malignant() + " / " + each.normal());
        row.accept("Not analysed", each -> String.valueOf(each.notAnalysed()));
        for (Figure figure : Figure.values()) {
            row.accept(figure.title, each -> Objects.toString(each.figures().get(figure.key), ""));
        }
        return table;
    }

    public void write(Path folder, List<Outcome> outcomes, PackManifest.Thresholds thresholds) throws IOException {
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(folder.resolve("metrics.json").toFile(), this);
        ImagesCsv.write(outcomes, folder.resolve("images.csv"));
        Files.writeString(folder.resolve("report.html"), ReportPage.of(this, outcomes, thresholds));
    }
}
