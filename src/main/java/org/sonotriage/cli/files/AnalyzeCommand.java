package org.sonotriage.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.analysis.cores.Cores;
import org.sonotriage.cli.common.PackOptions;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.cli.common.ThresholdOptions;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.inference.Pack;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;
import org.sonotriage.study.priors.Histories;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "analyze", description = "Analyse files or folders, with no database or server.")
public final class AnalyzeCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "DICOM files, PNG or JPEG pictures, or folders of them.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the DICOM results, results.json and studies.csv go.")
    Path out = Path.of("");

    @Mixin
    BreastOptions breast = new BreastOptions();

    @Option(
            names = "--results",
            split = ",",
            paramLabel = "KIND",
            defaultValue = ResultKind.DEFAULTS,
            description =
                    "Any of seg, sr, summary-capture, image-captures, presentation-states, key-objects. Default: ${DEFAULT-VALUE}.")
    Set<ResultKind> kinds = EnumSet.noneOf(ResultKind.class);

    @Mixin
    PackOptions networks = new PackOptions();

    @Mixin
    ThresholdOptions thresholds = new ThresholdOptions();

    @Override
    public Integer call() throws IOException {
        try (Pack pack = thresholds.open(networks)) {
            List<Path> files = InputFiles.under(paths, Files.createDirectories(out));
            var analyser =
                    new Analyser(pack).on(Cores.of(pack.device().lanes())).knowing(breast.words);
            List<ImageResult> images =
                    Terminal.batchFor(pack).map(files, file -> analyser.analyseOnce(file, breast.assumed)).stream()
                            .flatMap(Optional::stream)
                            .toList();
            if (images.isEmpty()) {
                throw new Mistake("there is nothing to analyse in " + paths);
            }
            List<Study> studies = Histories.among(
                            Study.group(images, pack.manifest().thresholds()))
                    .stream()
                    .sorted(Comparator.comparing(Study::priority))
                    .toList();
            var folder = new ResultsFolder(out, pack.manifest(), kinds);
            folder.writeTables(ResultsJson.of(studies, pack.manifest().title()).studies()::stream);
            folder.writeObjects(studies, Terminal.batch());
            studies.forEach(AnalyzeCommand::print);
            System.out.println(
                    "The networks ran on " + Terminal.oneLine(pack.device().description()) + ".");
            System.out.println("Results are in " + out + ". " + ResultsJson.NOTICE);
            return images.stream().allMatch(image -> image.status() == Status.FAILED) ? 1 : 0;
        }
    }

    private static void print(Study study) {
        Terminal.print(study.uid().isEmpty() ? "files that name no study" : Uids.printable(study.uid()), study);
        study.entries().stream()
                .map(Study.Entry::image)
                .filter(image -> !image.isAnalysed())
                .forEach(image -> System.out.printf(
                        "%14s %s%n",
                        "", Terminal.oneLine(image.status() + " " + image.file() + ": " + image.reason())));
    }
}
