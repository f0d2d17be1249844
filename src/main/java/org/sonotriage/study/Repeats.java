package org.sonotriage.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.study.Study.Entry;

/** Finds what a study holds more than once: the same instance sent again, or one frozen picture saved again. */
final class Repeats {
    private static final String UID_CONFLICT = "another picture in this study has the same SOP Instance UID";

    private Repeats() {}

    /** @param images in order of arrival, so that a resend never displaces what was reported */
    static List<Entry> sortOut(List<ImageResult> images) {
        List<Entry> entries = new ArrayList<>();
        Map<String, ImageResult> byUid = new HashMap<>();
        // A good copy stands for a damaged one, whichever came first.
        for (ImageResult image : images.stream()
                .sorted(Comparator.comparing(ImageResult::status))
                .toList()) {
            String uid = image.source().sopInstanceUid();
            ImageResult first = uid.isEmpty() ? null : byUid.putIfAbsent(uid, image);
            boolean conflict = first != null
                    && image.status() == Status.ANALYSED
                    && !image.likeness().resembles(first.likeness());
            entries.add(
                    conflict
                            ? new Entry(image.failed(UID_CONFLICT), false, null)
                            : new Entry(image, first != null, null));
        }
        return withFrozenRepeats(entries);
    }

    /** The highest score stands for its repeats, so that counting once never lowers a priority. */
    private static List<Entry> withFrozenRepeats(List<Entry> entries) {
        List<ImageResult> kept = new ArrayList<>();
        List<Entry> sorted = new ArrayList<>(entries);
        Comparator<Entry> byScore = Comparator.comparingDouble(
                entry -> -Objects.requireNonNullElse(entry.image().score(), -1.0));
        for (Entry entry : entries.stream()
                .filter(Repeats::isAnalysedStill)
                .sorted(byScore)
                .toList()) {
            ImageResult image = entry.image();
            kept.stream()
                    .filter(other -> standsFor(other, image))
                    .findFirst()
                    .ifPresentOrElse(
                            original -> sorted.set(entries.indexOf(entry), new Entry(image, false, original)),
                            () -> kept.add(image));
        }
        return sorted;
    }

    private static boolean isAnalysedStill(Entry entry) {
        return !entry.resend()
                && entry.image().isAnalysed()
                && !entry.image().source().isCine()
                && !entry.image().source().studyUid().isEmpty();
    }

    /** No mark may vanish with a repeat. Dual views that share one half fail this too. */
    private static boolean standsFor(ImageResult original, ImageResult repeat) {
        return original.source().side() == repeat.source().side()
                && original.source().columns() == repeat.source().columns()
                && original.source().rows() == repeat.source().rows()
                && Objects.equals(original.source().spacing(), repeat.source().spacing())
                && original.likeness().resembles(repeat.likeness())
                && repeat.lesions().stream()
                        .allMatch(lesion -> original.lesions().stream()
                                .anyMatch(twin -> twin.mask().dice(lesion.mask()) > 0.7));
    }
}
