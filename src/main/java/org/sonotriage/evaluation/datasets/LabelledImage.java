package org.sonotriage.evaluation.datasets;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;

/**
 * One row of a manifest.
 *
 * @param moreMasks where a set draws each further lesion in a file of its own
 * @param group images that must stay on one side of any split, such as a patient's
 * @param reading a radiologist's terms for the first lesion
 */
public record LabelledImage(
        Path image,
        @Nullable Path mask,
        List<Path> moreMasks,
        Label label,
        String source,
        String group,
        @Nullable Integer fold,
        Set<String> flags,
        @Nullable Double spacingMm,
        List<Term> reading) {
    /** The flag of an image that is published at another size than its mask. */
    public static final String MISFIT_MASK = "misfit-mask";

    static final Set<String> UNCLEAN =
            Set.of("duplicate", "axilla", "needle", "conflicting-label", "doppler", "dual-view", MISFIT_MASK);

    /** More levels than this are the soft edge of one outline, not so many lesions. */
    private static final int MOST_LESIONS = 16;

    /** The truth about an image. */
    public enum Label {
        NORMAL,
        BENIGN,
        MALIGNANT;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The true outlines, or why there are none although it has a mask. */
    public record Drawn(List<Mask> outlines, @Nullable String fault) {}

    public LabelledImage(
            Path image,
            @Nullable Path mask,
            Label label,
            String source,
            String group,
            @Nullable Integer fold,
            Set<String> flags,
            @Nullable Double spacingMm) {
        this(image, mask, List.of(), label, source, group, fold, flags, spacingMm, List.of());
    }

    /** Without any group that has an image in fold 0. */
    public static List<LabelledImage> outsideTestSet(List<LabelledImage> all) {
        Set<String> testGroups = all.stream()
                .filter(image -> Objects.equals(image.fold, 0))
                .map(LabelledImage::group)
                .collect(Collectors.toSet());
        return all.stream().filter(image -> !testGroups.contains(image.group)).toList();
    }

    public boolean isClean() {
        return Collections.disjoint(flags, UNCLEAN);
    }

    /** However its name is spelt: "bus_uclm" is BUS-UCLM. */
    public boolean isFrom(String name) {
        return letters(source).equalsIgnoreCase(letters(name));
    }

    /** BUSI names no patients: its groups only keep look-alike files together. */
    public boolean groupIsAPatient() {
        return !isFrom("BUSI");
    }

    public Picture picture() throws IOException {
        try (FrameSource frames = Scan.read(image).pixels().open()) {
            return frames.read(1);
        } catch (IOException e) {
            throw new IOException(image + ": " + e.getMessage(), e);
        }
    }

    /** For work that can go on without a mask. */
    public Drawn drawn() {
        try {
            return new Drawn(outlines(), null);
        } catch (IOException | RuntimeException e) {
            return new Drawn(List.of(), String.valueOf(e.getMessage()));
        }
    }

    /** The true outlines, one for each level in each mask. */
    public List<Mask> outlines() throws IOException {
        if (mask == null) {
            return List.of();
        }
        Picture picture = picture();
        List<Mask> outlines = new ArrayList<>(outlinesIn(mask, picture));
        for (Path more : moreMasks) {
            outlines.addAll(outlinesIn(more, picture));
        }
        if (outlines.isEmpty() && label != Label.NORMAL) {
            throw new Mistake(
                    mask
                            + " outlines nothing, though its image shows a lesion: save it as 8-bit grey, with 0 for the background");
        }
        Mistake.unless(
                outlines.isEmpty() || label != Label.NORMAL,
                mask + " outlines a lesion, though its image is labelled normal");
        return List.copyOf(outlines);
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "");
    }

    private static List<Mask> outlinesIn(Path file, Picture picture) throws IOException {
        Picture drawn = readMask(file);
        if (!drawn.bounds().equals(picture.bounds())) {
            throw new Mistake("%s is %d x %d, but its image is %d x %d"
                    .formatted(file, drawn.width(), drawn.height(), picture.width(), picture.height()));
        }
        List<Mask> levels = byLevel(drawn.grey());
        boolean coloured = Mask.where(drawn.bounds(), (x, y) -> drawn.at(x, y, 0) != drawn.at(x, y, 1))
                        .area()
                > 0;
        // Red or green names a class, which several lesions may share.
        return coloured
                ? levels.stream().flatMap(level -> level.blobs().stream()).toList()
                : levels;
    }

    private static List<Mask> byLevel(Picture drawn) {
        var levels = new TreeSet<Integer>();
        for (byte level : drawn.samples()) {
            if (level != 0) {
                levels.add(level & 0xFF);
            }
        }
        if (levels.size() > MOST_LESIONS) {
            int half = levels.last() / 2;
            return List.of(Mask.where(drawn.bounds(), (x, y) -> drawn.at(x, y) > half));
        }
        return levels.stream()
                .map(level -> Mask.where(drawn.bounds(), (x, y) -> drawn.at(x, y) == level))
                .toList();
    }

    private static Picture readMask(Path file) throws IOException {
        try {
            return PictureFiles.read(file);
        } catch (IOException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }
}
