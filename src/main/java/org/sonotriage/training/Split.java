package org.sonotriage.training;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sonotriage.Mistake;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

/** Images for the networks to learn from, and others for calibration. Fold 0, the test set, is in neither. */
record Split(List<LabelledImage> learning, List<LabelledImage> validation) {
    private static final int ONE_GROUP_IN = 6;

    static Split of(List<LabelledImage> all, Set<String> leaveOut) {
        List<LabelledImage> usable = LabelledImage.outsideTestSet(all).stream()
                .filter(image -> Collections.disjoint(image.flags(), leaveOut))
                .filter(image -> !image.flags().contains(LabelledImage.MISFIT_MASK))
                .toList();
        for (LabelledImage image : usable) {
            if (image.mask() == null && image.label() != Label.NORMAL) {
                throw new Mistake(image.image() + " shows a lesion and has no mask, which training needs");
            }
        }
        Set<String> heldOut = heldOutGroups(usable);
        var split = new Split(
                usable.stream()
                        .filter(image -> !heldOut.contains(image.group()))
                        .toList(),
                usable.stream()
                        .filter(image -> heldOut.contains(image.group()) && image.isClean())
                        .toList());
        for (Label label : List.of(Label.BENIGN, Label.MALIGNANT)) {
            if (with(split.learning, label).findAny().isEmpty()
                    || with(split.validation, label).findAny().isEmpty()) {
                throw new Mistake("too few images outside fold 0: training needs at least " + ONE_GROUP_IN
                        + " benign and " + ONE_GROUP_IN + " malignant groups");
            }
        }
        return split;
    }

    Split limitedTo(int perLabel) {
        return new Split(first(learning, perLabel), first(validation, perLabel));
    }

    /** Every sixth group, in order of worst label, so that both parts hold the same mix. */
    private static Set<String> heldOutGroups(List<LabelledImage> images) {
        Map<String, Label> worst = images.stream()
                .collect(Collectors.toMap(
                        LabelledImage::group, LabelledImage::label, (a, b) -> Collections.max(List.of(a, b))));
        List<String> groups = worst.entrySet().stream()
                .sorted(Map.Entry.<String, Label>comparingByValue()
                        .thenComparing(Map.Entry.comparingByKey(Comparator.naturalOrder())))
                .map(Map.Entry::getKey)
                .toList();
        return IntStream.range(0, groups.size())
                .filter(i -> i % ONE_GROUP_IN == ONE_GROUP_IN / 2)
                .mapToObj(groups::get)
                .collect(Collectors.toSet());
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
