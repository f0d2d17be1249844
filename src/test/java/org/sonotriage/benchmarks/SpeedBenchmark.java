package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.filefilter.FileFileFilter;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.delivery.Parcel;
import org.sonotriage.delivery.StowDestination;
import org.sonotriage.delivery.Tls;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;
import org.sonotriage.testing.Served;

/** Each door with a small input and with ten times as much. Not part of the test run: see docs/performance.md. */
class SpeedBenchmark {
    private static final int FEW = 25;

    @TempDir
    Path folder;

    private interface Door {
        /** Prepares an input of this size. */
        Work with(int count) throws IOException;
    }

    private interface Work {
        /** Returns the peak resident megabytes. */
        long run() throws IOException;
    }

    @Test
    void commands() throws IOException {
        tenfold("analyze, DICOM stills", FEW, count -> analyze(write(stills(count, picture -> picture)), count));
        tenfold(
                "analyze, whole RGB screens",
                FEW,
                count -> analyze(write(stills(count, Screens.BLACK::around)), count));
        tenfold("evaluate, JPEG files", FEW, count -> {
            Stream<String> rows = RealData.testFold().stream()
                    .limit(count)
                    .map(each -> each.image().toAbsolutePath() + ","
                            + (each.mask() == null ? "" : each.mask().toAbsolutePath()) + "," + each.label());
            Path manifest = Files.write(
                    folder.resolve("set.csv"),
                    Stream.concat(Stream.of("image,mask,label"), rows).toList());
            return () -> peakOf(Run.sonotriage("evaluate", manifest, "--out", folder.resolve("out")));
        });
    }

    @Test
    void service() throws IOException {
        Path data = folder.resolve("data");
        try (Served service = Served.in(data)) {
            Http reader = Http.to(service).logIn("admin", Http.firstPassword(data));
            var stow = new StowDestination(
                    URI.create("http://127.0.0.1:" + service.httpPort() + "/dicom-web"),
                    Optional.of(reader.token("sender", "SENDER").headers.get("Authorization")),
                    Tls.context(Optional.empty(), Optional.empty(), Optional.empty()));
            DicomClient scanner = service.calledAs("SONOTRIAGE");
            Door cStore = count -> toResults(service, count, scanner::storeAll);
            cStore.with(4 * FEW).run();
            tenfold("C-STORE to results, one study", FEW, cStore);
            tenfold(
                    "STOW-RS to results, one study",
                    FEW,
                    count -> toResults(service, count, study -> {
                        for (byte[] image : study) {
                            stow.deliver(Parcel.of(image));
                        }
                    }));
            tenfold("The page of a study, 20 times", FEW, count -> () -> {
                for (int i = 0; i < 20; i++) {
                    assertThat(reader.get(count == FEW ? "/studies/2" : "/studies/3")
                                    .body())
                            .contains(" of " + count);
                }
                return service.process().peakMegabytes();
            });
        }
    }

    @Test
    void fromAnArchive() throws IOException {
        try (var pacs = new Orthanc(folder.resolve("orthanc"))) {
            tenfold("backfill, one study", FEW, count -> {
                // Too early to be fetched as a prior of those below.
                LocalDate day = LocalDate.of(2015, 1, 1).plusDays(count);
                archive(pacs, day, count);
                return () -> peakOf(Run.sonotriage("backfill", "--from", pacs.address(), "--since", day, "--until", day)
                        .with("--out", folder.resolve("out-" + count)));
            });
            tenfold("Pulled to results, with the start", FEW, count -> {
                String study = archive(pacs, LocalDate.now(ZoneId.systemDefault()), count);
                return () -> {
                    try (Served service = Served.in(folder.resolve("data"), "--source", pacs.address())) {
                        service.process().awaitOutput("Study " + study + " is");
                        return service.process().peakMegabytes();
                    }
                };
            });
        }
    }

    private static String archive(Orthanc pacs, LocalDate day, int images) throws IOException {
        List<DataSet> study = stills(images, picture -> picture);
        for (DataSet image : study) {
            pacs.upload(image.put(Tag.STUDY_DATE, day.format(DateTimeFormatter.BASIC_ISO_DATE)));
        }
        return study.getFirst().text(Tag.STUDY_INSTANCE_UID);
    }

    @Test
    void codecs() throws IOException {
        Picture screen = Screens.BLACK.around(RealData.testFold().get(0).picture());
        Path small = encode(screen.resize(640, 480));
        Path large = encode(screen.resize(1920, 1440));
        for (Path file : PathUtils.walk(small, FileFileFilter.INSTANCE, 2, false)
                .sorted()
                .toList()) {
            Path name = small.relativize(file);
            if (!name.startsWith("frames")) {
                System.out.printf(
                        "%-40s %6.1f ms %6.1f ms%n", name, millisAFrame(file), millisAFrame(large.resolve(name)));
            }
        }
    }

    private static void tenfold(String what, int few, Door door) throws IOException {
        var seconds = new double[2];
        for (int round = 0; round < 2; round++) {
            int count = round == 0 ? few : 10 * few;
            Work work = door.with(count);
            long start = System.nanoTime();
            long megabytes = work.run();
            seconds[round] = (System.nanoTime() - start) / 1e9;
            System.out.printf("%-40s %5d %6.2f s %5d MB%n", what, count, seconds[round], megabytes);
        }
        assertThat(seconds[1]).as(what).isLessThan(11 * seconds[0]);
    }

    /** As one study. */
    private static List<DataSet> stills(int count, UnaryOperator<Picture> shown) throws IOException {
        Scanner scanner = Scans.scanner();
        List<LabelledImage> fold = new ArrayList<>(RealData.testFold());
        Collections.shuffle(fold, new Random(0));
        List<DataSet> stills = new ArrayList<>();
        for (LabelledImage image : fold.subList(0, count)) {
            stills.add(scanner.capture(shown.apply(image.picture()), null));
        }
        return stills;
    }

    private Path write(List<DataSet> images) throws IOException {
        Path in = Files.createTempDirectory(folder, "in");
        for (DataSet image : images) {
            Scans.write(image, in.resolve(image.text(Tag.SOP_INSTANCE_UID)));
        }
        return in;
    }

    private Work analyze(Path in, int files) {
        return () -> {
            long peak = peakOf(Run.sonotriage("analyze", in, "--out", folder.resolve("out")));
            assertThat(new Results(folder.resolve("out")).images())
                    .filteredOn(image -> image.get("score").isNumber())
                    .hasSize(files);
            return peak;
        };
    }

    private Work toResults(Served service, int count, IOConsumer<List<byte[]>> send) throws IOException {
        List<DataSet> stills = stills(count, picture -> picture);
        List<byte[]> study =
                stills.stream().map(DicomFile::of).map(DicomFile::toBytes).toList();
        String uid = stills.get(0).text(Tag.STUDY_INSTANCE_UID);
        return () -> {
            send.accept(study);
            await().atMost(Run.PATIENCE)
                    .ignoreExceptions()
                    .until(() -> !new Results(folder.resolve("data/results"))
                            .files(uid, "SR")
                            .isEmpty());
            return service.process().peakMegabytes();
        };
    }

    static long peakOf(Run command) {
        command.start();
        var peak = new AtomicLong();
        await().atMost(Run.PATIENCE)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .until(() -> {
                    if (command.isAlive()) {
                        peak.set(command.peakMegabytes());
                    }
                    return !command.isAlive();
                });
        command.succeeded();
        return peak.get();
    }

    private Path encode(Picture picture) throws IOException {
        Path forms = folder.resolve("forms-" + picture.width());
        Peers.script("encode", Scans.write(Scans.still(picture), folder.resolve("source.dcm")), forms);
        return forms;
    }

    /** From the file to its pixels; the best of ten. */
    private static double millisAFrame(Path file) throws IOException {
        double best = Double.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long start = System.nanoTime();
            Scan scan = Scan.read(file);
            try (FrameSource frames = scan.pixels().open()) {
                for (int number = 1; number <= scan.source().frames(); number++) {
                    frames.read(number);
                }
            }
            best = Math.min(
                    best, (System.nanoTime() - start) / 1e6 / scan.source().frames());
        }
        return best;
    }
}
