package org.sonotriage.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sonotriage.access.FirstUser;
import org.sonotriage.delivery.FolderDestination;
import org.sonotriage.demo.DemoStudy;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.Ports;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.report.SummarySheet;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;
import org.sonotriage.web.WebSetup;
import org.sonotriage.workflow.Admission;
import org.sonotriage.workflow.Routes;
import org.sonotriage.workflow.Settings;
import org.sonotriage.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Start the service, send it studies by C-STORE, and show the results and the worklist.")
final class DemoCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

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
    public Integer call() throws Exception {
        StopSignal stop = StopSignal.install();
        List<DemoStudy> studies = dataSet == null ? DemoStudy.simulated() : DemoStudy.from(Manifest.read(dataSet));
        Path data = Files.createTempDirectory("sonotriage-demo-");
        var configuration = Configuration.only(Map.of(
                "data",
                data.toString(),
                "dicom-port",
                "0",
                "http-port",
                String.valueOf(Ports.free()),
                "quiet-period",
                "2s",
                "pack",
                networks.pack.toString(),
                "device",
                networks.device.toString()));
        System.setProperty("quarkus.log.category.\"org.sonotriage\".level", "WARN");
        System.out.println("Starting the service and its database...");
        var results = new FolderDestination(Routes.resultsFolder(configuration.settings()));
        int exitCode = Service.run(configuration, (workflow, dicomPort) -> {
            send(studies, dicomPort, results);
            awaitResults(workflow, stop);
            show(studies, workflow.studies(), results);
            if (!exit) {
                invite(workflow.settings());
                stop.await();
            }
        });
        PathUtils.deleteDirectory(data.resolve("database"));
        PathUtils.deleteDirectory(data.resolve("spool"));
        return exitCode;
    }

    private static void invite(Settings settings) throws IOException {
        System.out.printf(
                "%nThe worklist is at %s%nLog in as %s with the password %s%nCtrl-C stops the demo.%n",
                Service.worklistAddress(settings),
                FirstUser.NAME,
                Files.readString(WebSetup.firstPasswordFile(settings)).strip());
    }

    private void send(List<DemoStudy> studies, int port, FolderDestination results) throws IOException {
        var scanner = new DicomClient("DEMO_SCANNER", new Peer(Admission.AE_TITLE, "127.0.0.1", port));
        System.out.println("Sending " + studies.size() + " studies to " + scanner.peer() + " by C-STORE."
                + (dataSet == null
                        ? " The scans are SIMULATED: they show the path, and say nothing of accuracy."
                        : ""));
        scanner.echo();
        for (DemoStudy study : studies) {
            for (DataSet image : study.images()) {
                scanner.store(DicomFile.of(image));
                // A viewer needs the images beside the results.
                results.deliver(DicomFile.of(image));
            }
        }
    }

    private static void awaitResults(Workflow workflow, StopSignal stop) throws IOException, InterruptedException {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); !workflow.isIdle(); Thread.sleep(200)) {
            if (stop.isReceived()) {
                throw new IOException("it was stopped before the results had arrived");
            }
            if (System.nanoTime() > deadline) {
                throw new IOException("the results did not arrive within " + PATIENCE.toMinutes() + " minutes");
            }
        }
    }

    private static void show(List<DemoStudy> sent, List<Study> analysed, FolderDestination results) throws IOException {
        System.out.println("\nIn reading order:");
        for (Study study :
                analysed.stream().sorted(Comparator.comparing(Study::priority)).toList()) {
            Terminal.print(
                    sent.stream()
                            .filter(each -> each.uid().equals(study.uid()))
                            .findFirst()
                            .orElseThrow()
                            .truth(),
                    study);
            if (!study.marks().isEmpty()) {
                Path picture = results.folderOf(study.uid()).resolve("summary.png");
                PictureFiles.writePng(SummarySheet.draw(study), picture);
                System.out.printf("%14s %s%n", "", picture);
            }
        }
        System.out.println(
                "\nThe images with their DICOM SEG, SR and summary are in " + results + "\n" + ResultsJson.NOTICE);
    }
}
