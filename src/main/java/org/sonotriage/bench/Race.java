package org.sonotriage.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.Ports;

/** Sends the same studies by C-STORE to one service after another. */
record Race(Workload workload, int studies, Sink pacs, Path folder) {
    static final Duration QUIET = Duration.ofSeconds(1);
    static final String SCANNER = "BENCHMARK";

    private static final int MOST_ROUNDS = 5;

    /**
     * What one service did.
     *
     * @param firstImagesPerSecond from the first C-STORE to the last report, with all studies sent at once
     * @param imagesPerSecond the same in the last round, when a service has warmed up
     * @param secondsToResults from a lone study's last image to its report, less the quiet period; the median
     * @param intakeMillis for each image of such a study; the median
     */
    record Result(double firstImagesPerSecond, double imagesPerSecond, double secondsToResults, double intakeMillis) {}

    /** How a service is started. */
    interface Command {
        ProcessBuilder listeningOn(int port) throws IOException;
    }

    Result run(String name, Command command) throws IOException, InterruptedException {
        int port = Ports.free();
        try (var service = Contender.start(name, command.listeningOn(port), folder)) {
            service.awaitOutput("Ready as");
            var perSecond = new double[1 + Math.min(studies, MOST_ROUNDS)];
            for (int round = 0; round < perSecond.length; round++) {
                perSecond[round] = studies * Workload.STUDY_SIZE / sendAndAwait(service, port);
            }
            var toResults = new double[Math.min(MOST_ROUNDS, studies)];
            var intake = new double[toResults.length];
            for (int number = 0; number < toResults.length; number++) {
                List<DicomFile> study = workload.study(number);
                intake[number] = send(study, port);
                long sent = System.nanoTime();
                long reported = service.timeOf(pacs.reportOn(study.getFirst().dataSet()));
                toResults[number] = (reported - sent - QUIET.toNanos()) / 1e9;
            }
            return new Result(perSecond[0], perSecond[perSecond.length - 1], median(toResults), median(intake));
        }
    }

    /** Milliseconds an image. It syncs as it does by default, and takes objects only from this benchmark. */
    double intakeOfOrthanc(String program) throws IOException, InterruptedException {
        int port = Ports.free();
        Path settings = folder.resolve("orthanc.json");
        new ObjectMapper()
                .writeValue(
                        settings.toFile(),
                        Map.of(
                                "StorageDirectory", folder.resolve("orthanc").toString(),
                                "DicomPort", port,
                                "HttpServerEnabled", false,
                                "DicomAlwaysAllowEcho", false,
                                "DicomAlwaysAllowStore", false,
                                "DicomCheckModalityHost", true,
                                "DicomModalities", Map.of("scanner", List.of(SCANNER, "127.0.0.1", 1))));
        var command = new ProcessBuilder(program, settings.toString());
        // DCMTK otherwise waits 40 ms with each answer.
        command.environment().put("TCP_NODELAY", "1");
        try (var orthanc = Contender.start("Orthanc", command, folder)) {
            orthanc.awaitOutput("Orthanc has started");
            var intake = new double[studies + 2];
            for (int number = 0; number < intake.length; number++) {
                intake[number] = send(workload.study(number), port);
            }
            return median(Arrays.copyOfRange(intake, 2, intake.length));
        }
    }

    static double median(double... values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    /** Seconds. */
    private double sendAndAwait(Contender service, int port) throws IOException {
        List<CompletableFuture<Long>> reports = new ArrayList<>();
        long start = System.nanoTime();
        for (int number = 0; number < studies; number++) {
            List<DicomFile> study = workload.study(number);
            reports.add(pacs.reportOn(study.getFirst().dataSet()));
            send(study, port);
        }
        long end = start;
        for (CompletableFuture<Long> report : reports) {
            end = Math.max(end, service.timeOf(report));
        }
        return (end - start) / 1e9;
    }

    /** On one association, in milliseconds an image. */
    private static double send(List<DicomFile> study, int port) throws IOException {
        List<byte[]> files = study.stream().map(DicomFile::toBytes).toList();
        long start = System.nanoTime();
        new DicomClient(SCANNER, new Peer("SONOTRIAGE", "127.0.0.1", port)).storeAll(files);
        return (System.nanoTime() - start) / 1e6 / study.size();
    }
}
