package org.sonotriage.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

class PlanTest {
    @Property(seed = "15", tries = 30)
    void noGroupIsOnTwoSidesAndNoneThatTouchesFoldZeroIsUsed(@ForAll long seed, @ForAll boolean crossValidated) {
        List<LabelledImage> all = images(new Random(seed), 900);
        Plan plan = crossValidated ? Plan.crossValidating(all, Set.of()) : Plan.holdingBack(all, Set.of());
        Set<String> test =
                groups(all.stream().filter(image -> image.fold() == 0).toList());
        for (Split round : plan.rounds()) {
            assertThat(groups(round.learning()))
                    .isNotEmpty()
                    .noneMatch(test::contains)
                    .noneMatch(groups(round.validation())::contains);
            assertThat(groups(round.validation())).noneMatch(test::contains);
        }
    }

    @Test
    void crossValidationTriesEachImageOnceAndLeavesOutEachLargeSource() {
        Plan plan = Plan.crossValidating(images(new Random(1), 900), Set.of());

        assertThat(plan.validation())
                .containsExactlyInAnyOrderElementsOf(plan.shipped().learning());
        assertThat(plan.folds()).hasSize(4);
        assertThat(plan.sources()).extracting(Split::name).containsExactly("without east", "without west");
        assertThat(plan.sources().get(0).learning()).noneMatch(image -> image.isFrom("east"));
        assertThat(plan.sources().get(0).validation()).allMatch(image -> image.isFrom("east"));
    }

    @Test
    void aSetOfOneSourceWithNoFoldsIsDealtIntoFour() {
        Plan plan = Plan.crossValidating(
                images(new Random(1), 300).stream()
                        .map(each -> new LabelledImage(
                                each.image(), each.mask(), each.label(), "", each.group(), null, Set.of(), null))
                        .toList(),
                Set.of());

        assertThat(plan.folds()).hasSize(4);
        assertThat(plan.sources()).isEmpty();
    }

    @Test
    void tooFewImagesAreRefused() {
        List<LabelledImage> few = images(new Random(1), 3);
        assertThatThrownBy(() -> Plan.holdingBack(few, Set.of())).hasMessageContaining("too few images");
        assertThatThrownBy(() -> Plan.crossValidating(few, Set.of())).hasMessageContaining("too few images");
    }

    private static Set<String> groups(List<LabelledImage> images) {
        return images.stream().map(LabelledImage::group).collect(Collectors.toSet());
    }

    private static List<LabelledImage> images(Random random, int count) {
        return random.ints(count, 0, 450)
                .mapToObj(patient -> new LabelledImage(
                        Path.of(random.nextLong() + ".png"),
                        Path.of("mask.png"),
                        List.of(Label.values()).get(random.nextInt(3)),
                        patient < 10 ? "tiny" : patient % 2 == 0 ? "east" : "west",
                        "patient " + patient,
                        random.nextInt(5),
                        Set.of(),
                        null))
                .toList();
    }
}
