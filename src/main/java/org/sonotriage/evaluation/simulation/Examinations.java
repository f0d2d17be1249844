package org.sonotriage.evaluation.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Accuracy.Estimate;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.Priority;

/** What a reader meets: whole examinations, simulated and real. What the set lacks the images for is null. */
public record Examinations(
        @Nullable Estimate auc,
        @Nullable Shares withoutCancer,
        @Nullable Shares withCancer,
        List<Patient> patients) {
    private static final List<Priority> COLUMNS = List.of(Priority.HIGH, Priority.MEDIUM, Priority.ROUTINE);

    public static Examinations of(List<Outcome> outcomes, Thresholds thresholds) {
        var maker = new StudyMaker(Outcome.scored(outcomes));
        return new Examinations(
                ExaminationAuc.estimate(outcomes, thresholds).orElse(null),
                Shares.of(maker.withoutCancer(Mix.ASSUMED), thresholds),
                Shares.of(maker.withCancer(Mix.ASSUMED), thresholds),
                Patient.in(outcomes, thresholds));
    }

    public Table priorities() {
        var table = new Table(List.of("Examinations", "HIGH", "MEDIUM", "ROUTINE", "Not assessed"));
        addSimulated(table, "Simulated, without cancer", withoutCancer);
        addSimulated(table, "Simulated, with cancer", withCancer);
        addReal(table, "Real patients, without cancer", patient -> patient.label() != Label.MALIGNANT);
        addReal(table, "Real patients, with cancer", patient -> patient.label() == Label.MALIGNANT);
        return table;
    }

    public Table patientByPatient() {
        var table = new Table(List.of("Real patient", "Source", "Worst label", "Images", "Score", "Priority"));
        patients.forEach(patient -> table.add(List.of(
                patient.group(),
                patient.source(),
                patient.label().word(),
                String.valueOf(patient.images()),
                patient.score() == null ? "" : Simulation.format("%.3f", patient.score()),
                patient.priority().name())));
        return table;
    }

    private static void addSimulated(Table table, String title, @Nullable Shares shares) {
        if (shares != null) {
            table.add(List.of(
                    title,
                    Simulation.percent(shares.high()),
                    Simulation.percent(shares.medium()),
                    Simulation.percent(shares.routine()),
                    ""));
        }
    }

    private void addReal(Table table, String title, Predicate<Patient> kind) {
        List<Priority> priorities =
                patients.stream().filter(kind).map(Patient::priority).toList();
        if (!priorities.isEmpty()) {
            List<String> row = new ArrayList<>(List.of(title));
            COLUMNS.forEach(
                    priority -> row.add(Collections.frequency(priorities, priority) + " of " + priorities.size()));
            row.add(priorities.stream()
                            .filter(priority -> !COLUMNS.contains(priority))
                            .count() + " of " + priorities.size());
            table.add(row);
        }
    }
}
