package org.sonotriage.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.sonotriage.evaluation.AccuracyReport;
import org.sonotriage.evaluation.Evaluation;
import org.sonotriage.evaluation.LabelledImage;
import org.sonotriage.evaluation.Manifest;
import org.sonotriage.evaluation.Outcome;
import org.sonotriage.inference.Pack;
import org.sonotriage.study.ResultsJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evaluate", description = "Measure accuracy on a labelled set, and simulate its reading list.")
final class EvaluateCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "MANIFEST",
            description =
                    "A CSV file with the columns image, label and mask, or the folder of a BUSI, BrEaST, BUS-UCLM or BUS-BRA download.")
    Path manifest = Path.of("");

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where report.html, metrics.json and images.csv go.")
    Path out = Path.of("");

    @Option(names = "--folds", split = ",", paramLabel = "N", description = "Only these folds. Default: all.")
    Set<Integer> folds = new HashSet<>();

    @Option(names = "--flagged", description = "Also the images that flags keep from being clean.")
    boolean flagged;

    @Option(names = "--true-outlines", description = "Give the classifier the true outlines, and so test it alone.")
    boolean trueOutlines;

    @Mixin
    PackOptions networks = new PackOptions();

    @Mixin
    ThresholdOptions thresholds = new ThresholdOptions();

    @Override
    public Integer call() throws IOException {
        List<LabelledImage> images = Manifest.read(manifest).stream()
                .filter(image -> (folds.isEmpty() || folds.contains(image.fold())) && (flagged || image.isClean()))
                .toList();
        if (images.isEmpty()) {
            throw new IOException(manifest + " lists no clean image" + (folds.isEmpty() ? "" : " in folds " + folds));
        }
        try (Pack pack = thresholds.open(networks)) {
            Files.createDirectories(out);
            var evaluation = new Evaluation(pack, Terminal.batch());
            List<Outcome> outcomes = trueOutlines ? evaluation.withTrueOutlines(images) : evaluation.automatic(images);
            var report = AccuracyReport.of(outcomes, pack.manifest(), trueOutlines);
            report.write(out, outcomes, pack.manifest().thresholds());
            System.out.println("Pack " + report.pack()
                    + (trueOutlines ? ", given the true outlines" : ", fully automatic") + "\n\n" + report.text());
            System.out.println("The report is " + out.resolve("report.html") + ". " + ResultsJson.NOTICE);
            return 0;
        }
    }
}
