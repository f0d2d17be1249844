package org.sonotriage.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.dicom.net.Ports;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.text.Recogniser;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.report.dicom.Revision;
import org.sonotriage.study.Study;
import org.sonotriage.training.Python;

/**
 * The product's speed, and that of its yardsticks on the same studies. One program runs at a time.
 *
 * @param home the installation, with its launcher and models
 * @param folder for what the contenders store: its disk's syncs are measured
 */
public record Bench(
        Path home, Path pack, Device device, Workload workload, int images, Path folder, Consumer<String> say) {
    private static final String SETTING = "(?i)(sonotriage|quarkus|smallrye)[._]";

    /** A yardstick that is not given leaves its cells empty. */
    public Table run(Optional<Python> peer, Optional<String> orthanc) throws IOException, InterruptedException {
        var table = new Table(List.of("Measure", "Sonotriage", "Yardstick", "Ratio"));
        List<Path> files = workload.write(images, folder.resolve("images"));
        say.accept("Timing analyze");
        double cold = Race.median(analyze(files.getFirst()), analyze(files.getFirst()), analyze(files.getFirst()));
        table.add(row("analyze, one image from a cold start, s", cold));
        table.add(row(
                "analyze, " + images + " images with its start, images/s", images / analyze(folder.resolve("images"))));
        try (Sink pacs = Sink.start()) {
            var race = new Race(workload, Math.max(1, Math.round((float) images / Workload.STUDY_SIZE)), pacs, folder);
            say.accept("Timing serve");
            Race.Result ours = race.run("serve", port -> serve(port, pacs));
            Race.Result theirs = null;
            if (peer.isPresent()) {
                say.accept("Timing the Python stack");
                theirs = race.run("peer", port -> peer(peer.get(), port, pacs));
            }
            table.add(row(
                    "C-STORE to results, against Python, images/s",
                    ours.imagesPerSecond(),
                    theirs == null ? null : theirs.imagesPerSecond(),
                    true));
            table.add(row(
                    "The same in the first round after a start, against Python, images/s",
                    ours.firstImagesPerSecond(),
                    theirs == null ? null : theirs.firstImagesPerSecond(),
                    true));
            table.add(row(
                    "Last image of 30 to results, less the quiet period, against Python, s",
                    ours.secondsToResults(),
                    theirs == null ? null : theirs.secondsToResults(),
                    false));
            table.add(row(
                    "Durable intake, against Orthanc, ms an image",
                    ours.intakeMillis(),
                    orthanc.isPresent() ? race.intakeOfOrthanc(orthanc.get()) : null,
                    false));
        }
        say.accept("Timing the networks");
        addShares(table, files);
        return table;
    }

    /** On one thread, from the files to the DICOM results in memory, on a second pass. */
    private void addShares(Table table, List<Path> files) throws IOException {
        try (Pack open = Pack.open(pack, device)) {
            analyseAndReport(open, files, new Batch((_, _) -> {}));
            long networks = -open.networkNanos() - Recogniser.nanos();
            long all = -System.nanoTime();
            analyseAndReport(open, files, new Batch((_, _) -> {}, 1));
            all += System.nanoTime();
            networks += open.networkNanos() + Recogniser.nanos();
            table.add(row("In the networks, on " + open.device() + ", ms an image", networks / 1e6 / files.size()));
            table.add(row("Outside the networks, % of the time", 100.0 * (all - networks) / all));
        }
    }

    private static void analyseAndReport(Pack pack, List<Path> files, Batch batch) throws IOException {
        var analyser = new Analyser(pack);
        List<ImageResult> results =
                batch.map(files, file -> analyser.analyse(file, false).orElseThrow());
        Set<ResultKind> kinds = Arrays.stream(ResultKind.DEFAULTS.split(","))
                .map(ResultKind::parse)
                .collect(Collectors.toSet());
        for (Study study : Study.group(results, pack.manifest().thresholds())) {
            Revision.first(study, pack.manifest(), ZonedDateTime.now(ZoneOffset.UTC))
                    .orElseThrow()
                    .build(kinds, (kind, object) -> {}, (kind, why) -> {
                        throw new IllegalStateException(why);
                    });
        }
    }

    private double analyze(Path input) throws IOException, InterruptedException {
        long start = System.nanoTime();
        try (var run =
                Contender.start("analyze", sonotriage("analyze", input, "--out", folder.resolve("out")), folder)) {
            run.awaitSuccess();
            return (System.nanoTime() - start) / 1e9;
        }
    }

    private ProcessBuilder serve(int port, Sink pacs) throws IOException {
        return sonotriage(
                "serve",
                "--data",
                folder.resolve("data"),
                "--dicom-port",
                port,
                "--http-port",
                Ports.free(),
                "--pacs",
                "PACS@127.0.0.1:" + pacs.port(),
                "--quiet-period",
                Race.QUIET.toSeconds() + "s");
    }

    private ProcessBuilder peer(Python python, int port, Sink pacs) throws IOException {
        Path spool = Files.createDirectories(folder.resolve("peer"));
        ProcessBuilder command =
                python.command(words("-m", "service", pack, spool, port, pacs.port(), Race.QUIET.toSeconds()));
        command.environment()
                .put("PYTHONPATH", home.resolve("models/peer") + File.pathSeparator + home.resolve("models/training"));
        command.environment().put("OMP_NUM_THREADS", "1");
        return command;
    }

    /** In a folder and an environment of its own, so that no setting of the site reaches it: no database, no RIS. */
    private ProcessBuilder sonotriage(Object... arguments) {
        var command = new ProcessBuilder(home.resolve("sonotriage").toString()).directory(folder.toFile());
        command.command().addAll(words(arguments));
        command.command().addAll(words("--pack", pack, "--device", device));
        command.environment().keySet().removeIf(name -> name.matches(SETTING + ".*"));
        for (String options : List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")) {
            command.environment()
                    .computeIfPresent(options, (name, value) -> value.replaceAll("-D" + SETTING + "\\S*", ""));
        }
        return command;
    }

    private static List<String> words(Object... arguments) {
        return Arrays.stream(arguments).map(Object::toString).toList();
    }

    private static List<String> row(String measure, double ours) {
        return row(measure, ours, null, true);
    }

    private static List<String> row(String measure, double ours, @Nullable Double theirs, boolean moreIsBetter) {
        return theirs == null
                ? List.of(measure, number(ours), "", "")
                : List.of(
                        measure,
                        number(ours),
                        number(theirs),
                        number(moreIsBetter ? ours / theirs : theirs / ours) + "x");
    }

    private static String number(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }
}
