package org.sonotriage.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;

/** Public images, which are kept beside the checkout and never in it. */
public final class RealData {
    private RealData() {}

    public static Path manifest() {
        return path("breast-us/manifest.csv");
    }

    public static Path dicom(String name) {
        return path("dicom/" + name);
    }

    /** The script that writes a file again with each reported fault. */
    public static String awkwardFiles() {
        return Peers.file(path("../cases/awkward_files.py").normalize().toString());
    }

    public static List<Path> dicomFiles(String prefix) throws IOException {
        try (Stream<Path> files = Files.list(dicom(""))) {
            return files.filter(file -> file.getFileName().toString().matches(prefix + ".*\\.dcm"))
                    .sorted()
                    .toList();
        }
    }

    public static List<LabelledImage> testFold() throws IOException {
        return Manifest.read(manifest()).stream()
                .filter(image -> image.fold() == 0 && image.isClean())
                .toList();
    }

    private static Path path(String name) {
        Path data = Path.of("../shared/data").toAbsolutePath().normalize();
        return Files.isDirectory(data)
                ? data.resolve(name)
                : Path.of(Peers.unavailable("the public images are not in ../shared/data (see docs/development.md)"));
    }
}
