package org.sonotriage.evaluation.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.study.Evidence;

/** Puts scored images together into studies, since few public patients have many images. */
public final class StudyMaker {
    static final int STUDIES = 5000;
    static final int BENIGN_VIEWS = 4;

    /** Its {@code cancerScore} is the highest of the cancer's own images, if it has one. */
    public record MadeStudy(Evidence evidence, boolean marked, OptionalDouble cancerScore) {}

    private final int studies;
    private final List<Outcome> normal;
    private final List<List<Outcome>> benign;
    private final List<List<Outcome>> cancers;

    public StudyMaker(List<Outcome> outcomes) {
        this(outcomes, Outcome.byGroup(outcomes), STUDIES);
    }

    private StudyMaker(List<Outcome> outcomes, List<List<Outcome>> groups, int studies) {
        this.studies = studies;
        normal = outcomes.stream().filter(each -> each.is(Label.NORMAL)).toList();
        benign = lesions(groups, Label.BENIGN);
        cancers = lesions(groups, Label.MALIGNANT);
    }

    /** From a resample, in which a group that was drawn twice must come up twice as often. */
    static StudyMaker ofGroups(List<List<Outcome>> groups, int studies) {
        return new StudyMaker(groups.stream().flatMap(List::stream).toList(), groups, studies);
    }

    /** None, from a set of nothing but cancers. */
    public List<MadeStudy> withoutCancer(Mix mix) {
        return make(mix, random -> List.of());
    }

    /** A cancer shows no image twice, which would confirm itself: it has only the views that the set holds. */
    public List<MadeStudy> withCancer(Mix mix) {
        return cancers.isEmpty()
                ? List.of()
                : make(mix, random -> {
                    List<Outcome> views = any(cancers, random);
                    int shown = Math.min(views.size(), 1 + random.nextInt(mix.mostCancerViews));
                    return random.ints(0, views.size())
                            .distinct()
                            .limit(shown)
                            .mapToObj(views::get)
                            .toList();
                });
    }

    private List<MadeStudy> make(Mix mix, Function<Random, List<Outcome>> cancer) {
        var random = new Random(0);
        return Stream.generate(() -> filled(cancer.apply(random), mix, random))
                .limit(normal.isEmpty() && benign.isEmpty() ? 0 : studies)
                .toList();
    }

    private MadeStudy filled(List<Outcome> cancer, Mix mix, Random random) {
        List<Outcome> images = new ArrayList<>(cancer);
        int lesions = benign.isEmpty() ? 0 : random.nextInt(mix.fewestBenign, mix.mostBenign + 1);
        while (images.size() < mix.images) {
            if (lesions-- > 0 || normal.isEmpty()) {
                List<Outcome> views = any(benign, random);
                for (int view = 0; view < BENIGN_VIEWS && images.size() < mix.images; view++) {
                    images.add(any(views, random));
                }
            } else {
                images.add(any(normal, random));
            }
        }
        return new MadeStudy(
                new Evidence(images.stream().mapToDouble(Outcome::score)),
                images.stream().anyMatch(image -> !image.result().marks().isEmpty()),
                cancer.stream().mapToDouble(Outcome::score).max());
    }

    /** A group's images stand for the views of one lesion, whose scores go together. */
    private static List<List<Outcome>> lesions(List<List<Outcome>> groups, Label label) {
        return groups.stream()
                .map(group -> group.stream().filter(each -> each.is(label)).toList())
                .filter(views -> !views.isEmpty())
                .toList();
    }

    static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
