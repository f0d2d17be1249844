package org.sonotriage.training;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

/** One round of training: images for the networks to learn from, and clean others to try them on. */
record Split(String name, List<LabelledImage> learning, List<LabelledImage> validation) {
    static Split without(String name, List<LabelledImage> images, Predicate<String> isGroupLeftOut) {
        return new Split(
                name,
                images.stream()
                        .filter(image -> !isGroupLeftOut.test(image.group()))
                        .toList(),
                images.stream()
                        .filter(image -> isGroupLeftOut.test(image.group()) && image.isClean())
                        .toList());
    }

    static boolean hasBothKinds(List<LabelledImage> images, int least) {
        return Stream.of(Label.BENIGN, Label.MALIGNANT)
                .allMatch(label -> with(images, label).count() >= least);
    }

    Split limitedTo(int perLabel) {
        return new Split(name, first(learning, perLabel), first(validation, perLabel));
    }

    private static List<LabelledImage> first(List<LabelledImage> images, int perLabel) {
        return Stream.of(Label.values())
                .flatMap(label -> with(images, label).limit(perLabel))
                .toList();
    }

    private static Stream<LabelledImage> with(List<LabelledImage> images, Label label) {
        return images.stream().filter(image -> image.label() == label);
    }
}
