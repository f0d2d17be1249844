package org.sonotriage.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;

/** A folder of results, as a user finds it. */
public record Results(Path folder) {
    public static Results analyze(Path in, Path out, Object... options) {
        Run.sonotriage("analyze", in, "--out", out).with(options).finish().succeeded();
        return new Results(out);
    }

    public static JsonNode json(Path file) throws IOException {
        return new ObjectMapper().readTree(file.toFile());
    }

    public static DataSet read(Path file) {
        try {
            return DicomFile.read(file).dataSet();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every text item of a report. */
    public static List<String> texts(DataSet report) {
        return Stream.concat(
                        Stream.of(report.text(Tag.TEXT_VALUE)),
                        report.items(Tag.CONTENT_SEQUENCE).stream().flatMap(item -> texts(item).stream()))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public JsonNode json() throws IOException {
        return json(folder.resolve("results.json"));
    }

    public List<JsonNode> images() throws IOException {
        return json().findParents("file");
    }

    public JsonNode image(String fileName) throws IOException {
        return images().stream()
                .filter(image -> image.get("file").asText().endsWith(fileName))
                .findFirst()
                .orElseThrow();
    }

    public JsonNode study(String uid) throws IOException {
        return json().findParents("priority").stream()
                .filter(study -> study.get("studyInstanceUid").asText().equals(uid))
                .findFirst()
                .orElseThrow();
    }

    /** The finished files whose names start so, in a study's folder or, for "", anywhere. */
    public List<Path> files(String studyUid, String start) throws IOException {
        if (!Files.exists(folder.resolve(studyUid))) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder.resolve(studyUid))) {
            return files.filter(file -> file.getFileName().toString().matches(start + ".*\\.dcm"))
                    .sorted()
                    .toList();
        }
    }
}
