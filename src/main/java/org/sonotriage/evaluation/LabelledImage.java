package org.sonotriage.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;

/**
 * One row of a manifest.
 *
 * @param group images that must stay on one side of any split, such as a patient's
 */
public record LabelledImage(
        Path image,
        @Nullable Path mask,
        Label label,
        String source,
        String group,
        @Nullable Integer fold,
        Set<String> flags,
        @Nullable Double spacingMm) {
    private static final Set<String> UNCLEAN =
            Set.of("duplicate", "axilla", "needle", "conflicting-label", "doppler", "dual-view");

    /** More levels than this are the soft edge of one outline, not so many lesions. */
    private static final int MOST_LESIONS = 16;

    /** The truth about an image. */
    public enum Label {
        NORMAL,
        BENIGN,
        MALIGNANT
    }

    public boolean isClean() {
        return Collections.disjoint(flags, UNCLEAN);
    }

    public Picture picture() throws IOException {
        try (FrameSource frames = Scan.read(image, true).pixels().open()) {
            return frames.read(1);
        } catch (IOException e) {
            throw new IOException(image + ": " + e.getMessage(), e);
        }
    }

    /** The true outlines, one for each level in the mask. */
    public List<Mask> outlines() throws IOException {
        if (mask == null) {
            return List.of();
        }
        Picture drawn = readMask(mask);
        Picture picture = picture();
        if (!drawn.bounds().equals(picture.bounds())) {
            throw new IOException("%s is %d x %d, but its image is %d x %d"
                    .formatted(mask, drawn.width(), drawn.height(), picture.width(), picture.height()));
        }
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
            return PictureFiles.read(file).grey();
        } catch (IOException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }
}
