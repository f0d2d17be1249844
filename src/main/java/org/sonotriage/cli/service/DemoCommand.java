package org.sonotriage.cli.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sonotriage.cli.common.PackOptions;
import org.sonotriage.config.Configuration;
import org.sonotriage.dicom.net.Ports;
import org.sonotriage.evaluation.datasets.Manifest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Start the service, send it studies by C-STORE, and show the results and the worklist.")
public final class DemoCommand implements Callable<Integer> {
    @Option(
            names = "--data-set",
            paramLabel = "MANIFEST",
            description = "Send images from a labelled set. Default: simulated scans.")
    @Nullable
    Path dataSet;

    @Option(
            names = "--exit",
            description = "Stop once the results are printed. Default: serve the worklist until Ctrl-C.")
    boolean exit;

    @Mixin
    PackOptions networks = new PackOptions();

    @Override
    public Integer call() throws IOException, ReflectiveOperationException {
        StopSignal.install();
        if (dataSet != null) {
            // A mistake in it is told before anything starts.
            Manifest.read(dataSet);
        }
        Path data = Files.createTempDirectory("sonotriage-demo-");
        var configuration = Configuration.only(Map.of(
                "data", data.toString(),
                "dicom-port", "0",
                "http-port", String.valueOf(Ports.free()),
                "quiet-period", "2s",
                "pack", networks.pack.toString(),
                "device", networks.device.toString()));
        System.setProperty("quarkus.log.category.\"org.sonotriage\".level", "WARN");
        System.out.println("Starting the service and its database...");
        int exitCode = Launch.run(
                configuration,
                Demo.class,
                String.valueOf(exit),
                dataSet == null ? "" : dataSet.toAbsolutePath().toString());
        PathUtils.deleteDirectory(data.resolve("database"));
        PathUtils.deleteDirectory(data.resolve("spool"));
        return exitCode;
    }
}
