package org.sonotriage.cli.files;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.analysis.cores.Cores;
import org.sonotriage.cli.common.PackOptions;
import org.sonotriage.cli.common.ThresholdOptions;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.source.Archive;
import org.sonotriage.study.Priority;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.ResultsJson.StudyJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "backfill",
        description =
                "Fetch past breast ultrasound from a PACS, and analyse it. Nothing is sent, and no image is kept.")
public final class BackfillCommand implements Callable<Integer> {
    private static final int MOST_YEARS = 50;

    @Mixin
    SourceOptions source = new SourceOptions();

    @Option(names = "--since", required = true, paramLabel = "YYYY-MM-DD", description = "The first day.")
    LocalDate since = LocalDate.EPOCH;

    @Option(names = "--until", required = true, paramLabel = "YYYY-MM-DD", description = "The last day.")
    LocalDate until = LocalDate.EPOCH;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where results.json and studies.csv go. A second run goes on where the first stopped.")
    Path out = Path.of("");

    @Option(
            names = "--results",
            split = ",",
            paramLabel = "KIND",
            description = "DICOM results to write into DIR, as for analyze. Default: none.")
    Set<ResultKind> kinds = EnumSet.noneOf(ResultKind.class);

    @Mixin
    BreastOptions breast = new BreastOptions();

    @Mixin
    PackOptions networks = new PackOptions();

    @Mixin
    ThresholdOptions thresholds = new ThresholdOptions();

    @Override
    public Integer call() throws IOException {
        Mistake.unless(!since.isAfter(until), "--since " + since + " is after --until " + until);
        Mistake.unless(until.getYear() - since.getYear() <= MOST_YEARS, "the days span over " + MOST_YEARS + " years");
        return source.use(this::run);
    }

    private int run(Archive archive) throws IOException {
        try (Pack pack = thresholds.open(networks);
                Journal journal = Journal.open(out, settings(pack.manifest()))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(journal)));
            var pull = new StudyPull(
                    archive,
                    new Analyser(pack).on(Cores.of(pack.device().lanes())).knowing(breast.words),
                    breast,
                    new Batch((_, _) -> {}, pack.device().lanes()),
                    new ResultsFolder(out, pack.manifest(), kinds));
            boolean whole = new Backfill(pull, journal, source.timeout()).run(since, until);
            journal.results(since, until)
                    .collect(Collectors.groupingBy(
                            StudyJson::priority, () -> new EnumMap<>(Priority.class), Collectors.counting()))
                    .forEach((priority, count) -> System.out.printf("%-14s %d%n", priority, count));
            System.out.println("Results are in " + out + ". " + ResultsJson.NOTICE);
            Mistake.unless(whole, "not everything could be fetched: run the same command to try the rest again");
            return 0;
        }
    }

    private String settings(PackManifest pack) {
        return String.join(
                "\n",
                "pack: " + pack.title() + " " + pack.digest(),
                "medium threshold: " + pack.thresholds().medium(),
                "high threshold: " + pack.thresholds().high(),
                "assume breast: " + breast.assumed,
                "breast words: " + breast.words.phrases(),
                "results: " + kinds.stream().sorted().map(ResultKind::word).toList(),
                "");
    }
}
