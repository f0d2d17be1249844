package org.sonotriage.evaluation.datasets;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Optional;

/**
 * Something that a reader of the figures must know.
 *
 * @param images how many it is about
 * @param files their names, which may be patients', and so stay out of metrics.json and model cards
 */
public record Caveat(String text, int images, @JsonIgnore List<String> files) {
    /** None, if it is about no image. The text goes on from "3 images". */
    public static Optional<Caveat> about(int images, String text) {
        return about(images, text, List.of());
    }

    public static Optional<Caveat> naming(List<String> files, String text) {
        return about(files.size(), text, files);
    }

    private static Optional<Caveat> about(int images, String text, List<String> files) {
        return images == 0
                ? Optional.empty()
                : Optional.of(new Caveat(images + (images == 1 ? " image " : " images ") + text + ".", images, files));
    }
}
