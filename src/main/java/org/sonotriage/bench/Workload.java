package org.sonotriage.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Picture;

/** Studies of 30 uncompressed RGB images of 640 x 480, as a scanner sends them. */
public record Workload(List<Picture> screens) {
    static final int STUDY_SIZE = 30;

    private static final int WIDTH = 640;
    private static final int HEIGHT = 480;
    private static final double SPACING_MM = 0.07;

    public static Workload simulated() {
        List<Phantom.Kind> kinds = List.of(Phantom.Kind.values());
        return new Workload(IntStream.range(0, STUDY_SIZE)
                .mapToObj(i -> onScreen(new Phantom(kinds.get(i % kinds.size()), i).scan()))
                .toList());
    }

    /** The test fold, if the set has one, shuffled so that each study holds the same mix. */
    public static Workload of(List<LabelledImage> set, int most) throws IOException {
        boolean folded = set.stream().anyMatch(image -> Objects.equals(image.fold(), 0));
        List<LabelledImage> chosen = new ArrayList<>(set.stream()
                .filter(image -> image.isClean() && (!folded || Objects.equals(image.fold(), 0)))
                .toList());
        if (chosen.isEmpty()) {
            throw new Mistake("the set has no clean image");
        }
        Collections.shuffle(chosen, new Random(0));
        return new Workload(new Batch((_, _) -> {})
                .map(chosen.subList(0, Math.min(most, chosen.size())), image -> onScreen(image.picture())));
    }

    /** The same pictures for the same number, with new UIDs each time. */
    List<DicomFile> study(int number) {
        var scanner = new Scanner("BENCHMARK-" + number, "Benchmark breast ultrasound");
        return IntStream.range(number * STUDY_SIZE, (number + 1) * STUDY_SIZE)
                .mapToObj(i -> DicomFile.of(scanner.capture(screens.get(i % screens.size()), SPACING_MM)))
                .toList();
    }

    List<Path> write(int images, Path folder) throws IOException {
        Files.createDirectories(folder);
        List<Path> files = new ArrayList<>();
        for (int number = 0; files.size() < images; number++) {
            for (DicomFile image : study(number).subList(0, Math.min(STUDY_SIZE, images - files.size()))) {
                files.add(Files.write(folder.resolve(files.size() + ".dcm"), image.toBytes()));
            }
        }
        return files;
    }

    private static Picture onScreen(Picture scan) {
        var screen = new Canvas(WIDTH, HEIGHT);
        screen.draw(scan.grey().resize(WIDTH, HEIGHT), 0, 0);
        return screen.toPicture();
    }
}
