package org.sonotriage.evaluation;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.LabelledImage.Label;

/** Reads the table that lists a labelled set, as a spreadsheet saves it. */
public final class Manifest {
    private static final List<String> COLUMNS =
            List.of("image", "label", "mask", "source", "group", "fold", "flags", "spacing_mm");
    private static final int MOST_BYTES = 64 << 20;

    private final Path file;
    private final List<String> header;
    private final CsvRecord row;

    private Manifest(Path file, List<String> header, CsvRecord row) {
        this.file = file;
        this.header = header;
        this.row = row;
    }

    public static List<LabelledImage> read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
            throw new IOException(file + " is not a manifest: that is a CSV file of at most 64 MiB");
        }
        String fault = "has no header row with the columns 'image' and 'label'";
        for (char separator : new char[] {',', ';', '\t', '|'}) {
            try {
                List<CsvRecord> rows = rows(file, separator).stream()
                        .dropWhile(row -> !names(row).containsAll(List.of("image", "label")))
                        .toList();
                if (!rows.isEmpty()) {
                    return images(file, names(rows.get(0)), rows.subList(1, rows.size()));
                }
            } catch (CsvParseException e) {
                fault = "is not valid CSV: " + e.getMessage();
            }
        }
        throw new IOException(file + " " + fault);
    }

    private static List<CsvRecord> rows(Path file, char separator) throws IOException {
        try (var reader = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(file)) {
            return reader.stream()
                    .filter(row -> !row.getFields().stream()
                            .allMatch(field -> trimmed(field).isEmpty()))
                    .toList();
        }
    }

    private static List<LabelledImage> images(Path file, List<String> header, List<CsvRecord> rows) throws IOException {
        for (String column : COLUMNS) {
            if (Collections.frequency(header, column) > 1) {
                throw new IOException(file + " has the column '" + column + "' twice");
            }
        }
        List<LabelledImage> images = new ArrayList<>();
        for (CsvRecord row : rows) {
            if (!names(row).equals(header)) {
                images.add(new Manifest(file, header, row).image());
            }
        }
        if (images.isEmpty()) {
            throw new IOException(file + " lists no images");
        }
        return images;
    }

    private LabelledImage image() throws IOException {
        Path image = path("image");
        Label label = label();
        Double fold = number("fold");
        if (fold != null && fold % 1 != 0) {
            throw fault("fold '" + cell("fold") + "' is not a whole number");
        }
        Set<String> flags = Arrays.stream(cell("flags").toLowerCase(Locale.ROOT).split("[\\h\\s,;|]+"))
                .filter(flag -> !flag.isEmpty())
                .collect(Collectors.toSet());
        return new LabelledImage(
                image,
                cell("mask").isEmpty() ? null : path("mask"),
                label,
                cell("source"),
                cell("group").isEmpty() ? cell("image") : cell("group"),
                fold == null ? null : fold.intValue(),
                flags,
                number("spacing_mm"));
    }

    private Label label() throws IOException {
        try {
            return Label.valueOf(cell("label").toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw fault("label '" + cell("label") + "' is not benign, malignant or normal");
        }
    }

    private Path path(String column) throws IOException {
        Path path = file.resolveSibling(cell(column).replace('\\', '/').replace('\0', '?'));
        if (!Files.isRegularFile(path)) {
            throw fault(
                    "there is no " + column + " file '" + cell(column) + "' (paths start from the manifest's folder)");
        }
        return path;
    }

    /** No value here reaches a thousand, so a comma can only be a decimal one. */
    private @Nullable Double number(String column) throws IOException {
        String text = cell(column).replace(',', '.');
        if (!text.isEmpty() && !text.matches("\\+?[0-9]*\\.?[0-9]+([eE][-+]?[0-9]+)?")) {
            throw fault(column + " '" + cell(column) + "' is not a number");
        }
        return text.isEmpty() ? null : Double.valueOf(text);
    }

    private String cell(String column) {
        int index = header.indexOf(column);
        return index < 0 || index >= row.getFieldCount() ? "" : trimmed(row.getField(index));
    }

    private IOException fault(String what) {
        return new IOException(file + ", line " + row.getStartingLineNumber() + ": " + what);
    }

    private static List<String> names(CsvRecord row) {
        return row.getFields().stream()
                .map(field -> trimmed(field).toLowerCase(Locale.ROOT).replaceAll("[ -]", "_"))
                .toList();
    }

    private static String trimmed(String field) {
        return field.replace('\u00A0', ' ').strip();
    }
}
