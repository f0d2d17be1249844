package org.sonotriage.evaluation.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

/** The images to measure, out of those that a set lists. None is left out without a word. */
public record Selection(List<LabelledImage> listed, List<LabelledImage> images, List<Caveat> leftOut) {
    public static Selection of(List<LabelledImage> listed) {
        return new Selection(listed, listed, List.of());
    }

    /** What the user asked for. The reason goes on from "left out". */
    public Selection only(Predicate<LabelledImage> wanted, String reason) {
        List<LabelledImage> kept = images.stream().filter(wanted).toList();
        return then(kept, Caveat.about(images.size() - kept.size(), "left out " + reason));
    }

    /** All, if none is named. */
    public Selection inFolds(Set<Integer> folds) {
        return only(
                image -> folds.isEmpty() || (image.fold() != null && folds.contains(image.fold())),
                "for not being in fold "
                        + folds.stream().sorted().map(String::valueOf).collect(Collectors.joining(" or ")));
    }

    public Selection clean() {
        String flags = images.stream()
                .flatMap(image -> image.flags().stream())
                .filter(LabelledImage.UNCLEAN::contains)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        return without(image -> !image.isClean(), "for the flags " + flags);
    }

    /** By content, since a copy has another name. One with two labels has no truth, and a repeat would weigh double. */
    public Selection eachPictureOnce() throws IOException {
        Map<Path, String> contents = contents();
        Map<String, Set<Label>> labels = listed.stream()
                .collect(Collectors.groupingBy(
                        image -> contents.getOrDefault(image.image(), ""),
                        Collectors.mapping(LabelledImage::label, Collectors.toSet())));
        Set<String> seen = new HashSet<>();
        return without(
                        image -> labels.getOrDefault(contents.get(image.image()), Set.of())
                                        .size()
                                > 1,
                        "since one picture has two labels")
                .without(image -> !seen.add(contents.get(image.image())), "as a repeat of another");
    }

    public Selection withTrueOutlines(Batch batch) throws IOException {
        Set<LabelledImage> lacking =
                batch.map(images, image -> Optional.of(image).filter(Selection::lacksItsOutline)).stream()
                        .flatMap(Optional::stream)
                        .collect(Collectors.toSet());
        return without(lacking::contains, "for want of a true outline");
    }

    private static boolean lacksItsOutline(LabelledImage image) {
        return image.label() != Label.NORMAL && image.drawn().outlines().isEmpty();
    }

    /** A name for each file's content. Only a file of the size of another needs reading. */
    private Map<Path, String> contents() throws IOException {
        Map<Long, List<Path>> bySize = listed.stream()
                .map(LabelledImage::image)
                .collect(Collectors.groupingBy(file -> file.toFile().length()));
        Map<Path, String> contents = new HashMap<>();
        for (List<Path> alike : bySize.values()) {
            for (Path file : alike) {
                contents.put(file, alike.size() > 1 && Files.isReadable(file) ? digest(file) : file.toString());
            }
        }
        return contents;
    }

    private static String digest(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(bytes);
        }
    }

    private Selection without(Predicate<LabelledImage> unfit, String reason) {
        List<LabelledImage> kept = new ArrayList<>();
        List<String> files = new ArrayList<>();
        for (LabelledImage image : images) {
            if (unfit.test(image)) {
                files.add(image.image().toString());
            } else {
                kept.add(image);
            }
        }
        return then(List.copyOf(kept), Caveat.naming(files, "left out " + reason));
    }

    private Selection then(List<LabelledImage> kept, Optional<Caveat> caveat) {
        return new Selection(
                listed, kept, Stream.concat(leftOut.stream(), caveat.stream()).toList());
    }
}
