package org.sonotriage.evaluation.datasets;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

/** The public sets, in the layouts in which they are published. */
final class Downloads {
    /** Unpacking an archive often adds a folder or two. */
    private static final int DEPTH = 4;

    private static final Map<String, String> UCLM_FLAGS =
            Map.of("doppler", "doppler", "marks", "calipers", "combined", "dual-view");

    /** This patient's images are published at other sizes than their masks. */
    private static final String UCLM_MISFIT = "HESN_";

    private final List<Path> files;
    private final List<LabelledImage> images = new ArrayList<>();

    private Downloads(List<Path> files) {
        this.files = files;
    }

    static List<LabelledImage> read(Path folder) throws IOException {
        Downloads found;
        try (Stream<Path> all = Files.walk(folder, DEPTH, FileVisitOption.FOLLOW_LINKS)) {
            found = new Downloads(all.filter(Files::isRegularFile).sorted().toList());
        }
        found.busi();
        found.breast();
        found.uclm();
        found.bra();
        if (found.images.isEmpty()) {
            throw new Mistake(folder + " holds no BUSI, BrEaST, BUS-UCLM or BUS-BRA download: for other images,"
                    + " give a manifest file");
        }
        return found.images;
    }

    /** It names no patients, so each image is its own group. */
    private void busi() {
        for (Path image : named("(benign|malignant|normal) \\(\\d+\\)\\.png")) {
            String stem = name(image).replace(".png", "");
            Label label = Label.valueOf(stem.substring(0, stem.indexOf(' ')).toUpperCase(Locale.ROOT));
            List<Path> masks = named(Pattern.quote(stem) + "_mask(_\\d+)?\\.png").stream()
                    .filter(mask -> mask.resolveSibling(name(image)).equals(image))
                    .toList();
            add("BUSI", image, masks, label, stem, Set.of(), null, List.of());
        }
    }

    /** The workbook is a download of its own, so the pictures may be anywhere in the folder. */
    private void breast() throws IOException {
        List<ManifestRow> rows = rows("(?i)BrEaST-Lesions.*\\.xlsx", "image_filename", "classification");
        var readings = Readings.of(rows);
        for (ManifestRow row : rows) {
            List<Path> masks = new ArrayList<>();
            for (String mask :
                    (row.cell("mask_tumor_filename") + "&" + row.cell("mask_other_filename")).split("&", -1)) {
                if (!mask.isBlank()) {
                    masks.add(anywhere(row, mask.strip()));
                }
            }
            Double pixelCm = row.number("pixel_size");
            add(
                    "BrEaST",
                    anywhere(row, row.cell("image_filename")),
                    masks,
                    row.label("classification"),
                    row.cell("caseid"),
                    Set.of(),
                    pixelCm == null ? null : 10 * pixelCm,
                    readings.in(row));
        }
    }

    /** A file's name starts with its patient's code. */
    private void uclm() throws IOException {
        for (ManifestRow row : rows("INFO\\.csv", "image", "label")) {
            String name = row.cell("image");
            Label label = row.label("label");
            Set<String> flags = new HashSet<>();
            if (name.startsWith(UCLM_MISFIT) && label != Label.NORMAL) {
                flags.add(LabelledImage.MISFIT_MASK);
            }
            for (var flag : UCLM_FLAGS.entrySet()) {
                if (row.cell(flag.getKey()).matches("(?i)y(es)?")) {
                    flags.add(flag.getValue());
                }
            }
            add(
                    "BUS-UCLM",
                    row.path("image", "images/" + name),
                    List.of(row.path("mask", "masks/" + name)),
                    label,
                    name.replaceFirst("_.*", ""),
                    flags,
                    null,
                    List.of());
        }
    }

    private void bra() throws IOException {
        for (ManifestRow row : rows("bus_data\\.csv", "id", "pathology")) {
            String name = row.cell("id") + ".png";
            add(
                    "BUS-BRA",
                    row.path("image", "Images/" + name),
                    List.of(row.path("mask", "Masks/" + name.replace("bus_", "mask_"))),
                    row.label("pathology"),
                    row.cell("case"),
                    Set.of(),
                    null,
                    List.of());
        }
    }

    private void add(
            String source,
            Path image,
            List<Path> masks,
            Label label,
            String patient,
            Set<String> flags,
            @Nullable Double spacingMm,
            List<Term> reading) {
        List<Path> drawn = label == Label.NORMAL ? List.of() : masks;
        images.add(new LabelledImage(
                image,
                drawn.isEmpty() ? null : drawn.getFirst(),
                drawn.stream().skip(1).toList(),
                label,
                source,
                source + " " + patient,
                null,
                flags,
                spacingMm,
                reading));
    }

    private List<ManifestRow> rows(String table, String imageColumn, String labelColumn) throws IOException {
        List<Path> tables = named(table);
        if (tables.size() > 1) {
            throw new Mistake(tables.getFirst() + " and " + tables.get(1) + " list the same set: keep one");
        }
        return tables.isEmpty() ? List.of() : ManifestRow.allOf(tables.getFirst(), imageColumn, labelColumn);
    }

    private Path anywhere(ManifestRow row, String name) {
        return named(Pattern.quote(name)).stream()
                .findFirst()
                .orElseThrow(() -> row.fault("the download has no file '" + name + "'"));
    }

    private List<Path> named(String pattern) {
        var matches = Pattern.compile(pattern).asMatchPredicate();
        return files.stream().filter(file -> matches.test(name(file))).toList();
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
