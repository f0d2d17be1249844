package org.sonotriage.cli.service;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.sonotriage.access.FirstUser;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.config.Admission;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Routes;
import org.sonotriage.config.WebSettings;
import org.sonotriage.delivery.FolderDestination;
import org.sonotriage.demo.DemoStudy;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.report.pictures.SummarySheet;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;

/** The service, with a scanner that sends it studies. */
@Singleton
record Demo(
        Service service,
        Configuration configuration,
        StudyRepository studies,
        Outbox outbox,
        Provider<Assembler> assembler)
        implements QuarkusApplication {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** The arguments are whether to exit after the results, and the manifest of the set to send, if any. */
    @Override
    public int run(String... arguments) {
        boolean simulated = arguments[1].isEmpty();
        var results = new FolderDestination(Routes.resultsFolder(configuration.settings()));
        return service.run(dicomPort -> {
            List<DemoStudy> sent =
                    simulated ? DemoStudy.simulated() : DemoStudy.from(Manifest.read(Path.of(arguments[1])));
            var scanner = new DicomClient("DEMO_SCANNER", new Peer(Admission.AE_TITLE, "127.0.0.1", dicomPort));
            System.out.println("Sending " + sent.size() + " studies to " + scanner.peer() + " by C-STORE."
                    + (simulated ? " The scans are SIMULATED: they show the path, and say nothing of accuracy." : ""));
            send(sent, scanner, results);
            awaitResults();
            show(sent, results);
            if (!Boolean.parseBoolean(arguments[0])) {
                invite();
                StopSignal.await();
            }
        });
    }

    private static void send(List<DemoStudy> sent, DicomClient scanner, FolderDestination results) throws IOException {
        scanner.echo();
        for (DemoStudy study : sent) {
            for (DataSet image : study.images()) {
                scanner.store(DicomFile.of(image));
                // A viewer needs the images beside the results.
                results.deliver(DicomFile.of(image));
            }
        }
    }

    private void awaitResults() throws IOException, InterruptedException {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); !isIdle(); Thread.sleep(200)) {
            if (StopSignal.isReceived()) {
                throw new IOException("it was stopped before the results had arrived");
            }
            if (System.nanoTime() > deadline) {
                throw new IOException("the results did not arrive within " + PATIENCE.toMinutes() + " minutes");
            }
        }
    }

    private boolean isIdle() {
        return QuarkusTransaction.requiringNew()
                .call(() -> studies.receiving().count() == 0
                        && outbox.destinationsWithWaiting().isEmpty());
    }

    private void show(List<DemoStudy> sent, FolderDestination results) throws IOException {
        List<Study> analysed = QuarkusTransaction.requiringNew()
                .call(() -> studies.listAll().stream()
                        .sorted(Comparator.comparing(StoredStudy::priority).thenComparingLong(StoredStudy::id))
                        .map(study -> assembler.get().assemble(study).study())
                        .toList());
        System.out.println("\nIn reading order:");
        for (Study study : analysed) {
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

    private void invite() throws IOException {
        System.out.printf(
                "%nThe worklist is at %s%nLog in as %s with the password %s%nCtrl-C stops the demo.%n",
                WebSettings.address(configuration.settings()),
                FirstUser.NAME,
                Files.readString(configuration.firstPasswordFile()).strip());
    }
}
