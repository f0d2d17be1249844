package org.sonotriage.cli.models;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.bench.Bench;
import org.sonotriage.bench.Workload;
import org.sonotriage.cli.common.PackOptions;
import org.sonotriage.cli.common.WorkOption;
import org.sonotriage.config.Configuration;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.evaluation.metrics.Table;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.training.Python;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        description = "Measure speed on this machine, against the usual Python stack on the same weights.")
public final class BenchCommand implements Callable<Integer> {
    private static final int MOST_IMAGES = 3000;

    @Option(
            names = "--data-set",
            paramLabel = "MANIFEST",
            description = "Use a labelled set's images. Default: simulated scans.")
    @Nullable
    Path dataSet;

    @Option(names = "--images", paramLabel = "N", description = "How many, up to 3000. Default: ${DEFAULT-VALUE}.")
    int images = 200;

    @Option(names = "--no-peer", description = "Leave out the Python stack, which is installed on first use.")
    boolean noPeer;

    @Option(names = "--orthanc", paramLabel = "PROGRAM", description = "Also time this Orthanc's intake.")
    Optional<String> orthanc = Optional.empty();

    @Mixin
    WorkOption work = new WorkOption();

    @Mixin
    PackOptions networks = new PackOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (images < 1 || images > MOST_IMAGES) {
            throw new Mistake("--images takes 1 to " + MOST_IMAGES);
        }
        if (!noPeer && !isLikeTheDefault(PackManifest.read(networks.pack))) {
            throw new Mistake("the Python stack runs only packs of the default recipe: add --no-peer");
        }
        Workload workload = dataSet == null ? Workload.simulated() : Workload.of(Manifest.read(dataSet), images);
        Optional<Python> peer = noPeer
                ? Optional.empty()
                : Optional.of(Python.setUp(PackOptions.MODELS.resolve("peer"), work.folder(), System.out::println));
        Path folder = Files.createTempDirectory(Files.createDirectories(work.folder()), "bench");
        try {
            Table table = new Bench(
                            Configuration.HOME,
                            networks.pack.toAbsolutePath(),
                            networks.device,
                            workload,
                            images,
                            folder,
                            System.out::println)
                    .run(peer, orthanc);
            System.out.printf(
                    "%nOn %d cores, with %s images of 640 x 480 RGB. A ratio above 1 favours Sonotriage."
                            + " Python always runs on the CPU, in floats.%n%n%s",
                    Runtime.getRuntime().availableProcessors(), dataSet == null ? "SIMULATED" : "real", table);
            return 0;
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static boolean isLikeTheDefault(PackManifest pack) {
        return pack.encoder() != null
                && pack.classifier().surroundings() != null
                && pack.segmenter().view() == PackManifest.View.CROP;
    }
}
