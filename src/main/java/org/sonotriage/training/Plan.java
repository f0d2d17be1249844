package org.sonotriage.training;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sonotriage.Mistake;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

/**
 * The rounds of a training. No group is on two sides of one, and fold 0, the test set, is in none.
 *
 * @param shipped the round whose networks go into the pack
 * @param folds those whose results calibrate it
 * @param sources those that each leave out a source, to show what another hospital would see
 */
record Plan(Split shipped, List<Split> folds, List<Split> sources) {
    private static final int HELD_BACK_ONE_IN = 6;
    private static final int FOLDS = 4;

    /** With fewer of either kind, a source says too little of a threshold. */
    private static final int LEAST_IN_A_SOURCE = 20;

    /** One round, which holds back every sixth group. */
    static Plan holdingBack(List<LabelledImage> all, Set<String> leaveOut) {
        List<LabelledImage> usable = usable(all, leaveOut);
        Map<String, Integer> parts = dealt(usable, HELD_BACK_ONE_IN);
        Split split = Split.without(
                "all but a sixth", usable, group -> Objects.equals(parts.get(group), HELD_BACK_ONE_IN / 2));
        return new Plan(split, List.of(split), List.of()).requiringBothKinds();
    }

    /** The shipped round learns from all images. The folds are the manifest's, if it gives each image one. */
    static Plan crossValidating(List<LabelledImage> all, Set<String> leaveOut) {
        List<LabelledImage> usable = usable(all, leaveOut);
        boolean given = usable.stream().allMatch(image -> image.fold() != null)
                && usable.stream().map(LabelledImage::fold).distinct().count() > 1;
        Map<String, Integer> folds = given
                ? usable.stream().collect(Collectors.toMap(LabelledImage::group, LabelledImage::fold, Math::min))
                : dealt(usable, FOLDS);
        Map<String, String> sources = usable.stream()
                .collect(Collectors.toMap(LabelledImage::group, LabelledImage::source, (first, _) -> first));
        return new Plan(
                        new Split("all", usable, List.of()),
                        eachLeftOut(usable, folds, "fold ").toList(),
                        eachLeftOut(usable, sources, "")
                                .filter(split -> Split.hasBothKinds(split.validation(), LEAST_IN_A_SOURCE)
                                        && Split.hasBothKinds(split.learning(), LEAST_IN_A_SOURCE))
                                .toList())
                .requiringBothKinds();
    }

    Plan limitedTo(int perLabel) {
        Split few = shipped.limitedTo(perLabel);
        return new Plan(few, List.of(few), List.of());
    }

    /** Each once, the shipped one first. */
    List<Split> rounds() {
        return Stream.of(List.of(shipped), folds, sources)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    List<LabelledImage> validation() {
        return folds.stream().flatMap(split -> split.validation().stream()).toList();
    }

    private Plan requiringBothKinds() {
        Mistake.unless(
                Split.hasBothKinds(validation(), 1)
                        && folds.stream().allMatch(split -> Split.hasBothKinds(split.learning(), 1)),
                "too few images outside fold 0: training needs at least " + HELD_BACK_ONE_IN + " benign and "
                        + HELD_BACK_ONE_IN + " malignant groups, not all in one fold");
        return this;
    }

    private static <P extends Comparable<P>> Stream<Split> eachLeftOut(
            List<LabelledImage> images, Map<String, P> partOfGroup, String kind) {
        return new TreeSet<>(partOfGroup.values())
                .stream()
                        .map(part -> Split.without(
                                "without " + kind + part, images, group -> part.equals(partOfGroup.get(group))));
    }

    private static List<LabelledImage> usable(List<LabelledImage> all, Set<String> leaveOut) {
        List<LabelledImage> usable = LabelledImage.outsideTestSet(all).stream()
                .filter(image -> Collections.disjoint(image.flags(), leaveOut))
                .filter(image -> !image.flags().contains(LabelledImage.MISFIT_MASK))
                .toList();
        for (LabelledImage image : usable) {
            if (image.mask() == null && image.label() != Label.NORMAL) {
                throw new Mistake(image.image() + " shows a lesion and has no mask, which training needs");
            }
        }
        return usable;
    }

    /** The groups in turn, in order of worst label, so that all parts hold the same mix. */
    private static Map<String, Integer> dealt(List<LabelledImage> images, int parts) {
        Map<String, Label> worst = images.stream()
                .collect(Collectors.toMap(
                        LabelledImage::group, LabelledImage::label, (a, b) -> Collections.max(List.of(a, b))));
        List<String> groups = worst.entrySet().stream()
                .sorted(Map.Entry.<String, Label>comparingByValue()
                        .thenComparing(Map.Entry.comparingByKey(Comparator.naturalOrder())))
                .map(Map.Entry::getKey)
                .toList();
        return IntStream.range(0, groups.size()).boxed().collect(Collectors.toMap(groups::get, i -> i % parts));
    }
}
