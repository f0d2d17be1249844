package org.sonotriage.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;

class SplitTest {
    @Property(seed = "15", tries = 50)
    void noGroupIsOnTwoSidesAndNoneThatTouchesFoldZeroIsUsed(@ForAll long seed) {
        List<LabelledImage> all = images(new Random(seed), 400);
        Split split = Split.of(all, Set.of());
        List<String> test = all.stream()
                .filter(image -> image.fold() == 0)
                .map(LabelledImage::group)
                .toList();
        assertThat(split.learning())
                .extracting(LabelledImage::group)
                .isNotEmpty()
                .doesNotContainAnyElementsOf(test)
                .doesNotContainAnyElementsOf(
                        split.validation().stream().map(LabelledImage::group).toList());
        assertThat(split.validation()).extracting(LabelledImage::group).doesNotContainAnyElementsOf(test);
    }

    @Test
    void tooFewImagesAreRefused() {
        assertThatThrownBy(() -> Split.of(images(new Random(1), 4), Set.of())).hasMessageContaining("too few images");
    }

    private static List<LabelledImage> images(Random random, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new LabelledImage(
                        Path.of(i + ".png"),
                        Path.of("mask.png"),
                        List.of(Label.values()).get(random.nextInt(3)),
                        "",
                        "patient " + random.nextInt(200),
                        random.nextInt(5),
                        Set.of(),
                        null))
                .toList();
    }
}
