package org.sonotriage.cli.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.delivery.DurableFiles;
import org.sonotriage.delivery.FolderDestination;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.report.dicom.Revision;
import org.sonotriage.report.pictures.KeyImage;
import org.sonotriage.scan.Scan;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.ResultsJson.StudyJson;
import org.sonotriage.study.Study;

/** What {@code analyze} and {@code backfill} leave behind. */
record ResultsFolder(Path out, PackManifest pack, Set<ResultKind> kinds) {
    static final String OVERLAYS = "overlays";

    /** Each table replaces the one before it at a stroke. */
    void writeTables(Supplier<Stream<StudyJson>> studies) throws IOException {
        Path partial = out.resolve(".partial");
        ResultsJson.write(studies.get(), pack.title(), partial);
        DurableFiles.rename(partial, out.resolve("results.json"));
        StudiesCsv.write(studies.get(), pack.title(), partial);
        DurableFiles.rename(partial, out.resolve("studies.csv"));
    }

    void writeObjects(List<Study> studies, Batch batch) throws IOException {
        var folder = new FolderDestination(out);
        for (Study study : studies) {
            removeEarlierResults(folder.folderOf(study.uid()));
        }
        batch.map(studies, study -> writeDicom(study, folder));
        batch.map(overlays(studies), overlay -> {
            PictureFiles.writePng(
                    overlay.getValue().draw(),
                    Files.createDirectories(out.resolve(OVERLAYS)).resolve(overlay.getKey()));
            return overlay;
        });
    }

    private Study writeDicom(Study study, FolderDestination folder) throws IOException {
        Optional<Revision> revision = Revision.first(study, pack, ZonedDateTime.now(ZoneId.systemDefault()));
        if (revision.isPresent()) {
            revision.get()
                    .build(kinds, (kind, object) -> folder.deliver(object), (kind, why) -> Terminal.complain(why));
        }
        return study;
    }

    /** A file that names no study can have no DICOM result, so it gets a picture, named after it. */
    private static List<Map.Entry<String, KeyImage>> overlays(List<Study> studies) {
        List<Map.Entry<String, KeyImage>> overlays = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Study study : studies) {
            for (ImageResult image : study.uid().isEmpty() ? study.images() : List.<ImageResult>of()) {
                if (image.isAnalysed()) {
                    String stem =
                            Path.of(image.file()).getFileName().toString().replaceFirst("(?i)\\.(png|jpe?g)$", "");
                    String name = stem;
                    for (int twin = 2; !taken.add(name.toLowerCase(Locale.ROOT)); twin++) {
                        name = stem + "-" + twin;
                    }
                    overlays.add(Map.entry(name + ".png", KeyImage.of(study, image)));
                }
            }
        }
        return overlays;
    }

    /** A second run replaces the first: two reports on one study would contradict each other. */
    private static void removeEarlierResults(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> earlier = Files.newDirectoryStream(folder, "{SR,SEG,OT,PR,KO}-2.25.*.dcm")) {
                for (Path file : earlier) {
                    if (Scan.read(file).ownResult()) {
                        Files.delete(file);
                    }
                }
            }
        }
    }
}
