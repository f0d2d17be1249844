package org.sonotriage.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.study.Link.Ground;

/** Joins marks into findings along their surest links. What is in doubt stays apart. */
final class Joining {
    /** Keeps the work on a study of thousands of marks in bounds. */
    private static final int FARTHEST_IMAGE = 100;

    /** By each mark's number, the marks that it has been joined with. */
    private final Map<Integer, List<NumberedMark>> lesions = new HashMap<>();

    /** By its file, each image's place in the order of taking. */
    private final Map<String, Integer> turns = new HashMap<>();

    private Joining(List<NumberedMark> marks, List<ImageResult> images) {
        marks.forEach(mark -> lesions.put(mark.number(), List.of(mark)));
        images.forEach(image -> turns.putIfAbsent(image.file(), turns.size()));
    }

    /** The most suspicious first. Takes all of the study's images, in the order in which they were taken. */
    static List<Finding> findings(List<NumberedMark> marks, List<ImageResult> images) {
        var joining = new Joining(marks, images);
        joining.links(marks).stream().sorted(Link.SUREST_FIRST).forEach(joining::follow);
        List<List<NumberedMark>> worstFirst = marks.stream()
                .filter(mark -> joining.lesionOf(mark).getFirst().number() == mark.number())
                .map(mark -> worstFirst(joining.lesionOf(mark)))
                .sorted(Comparator.comparingDouble(views -> -Finding.probabilityOf(views.getFirst(), views)))
                .toList();
        boolean headersDoubted =
                images.stream().anyMatch(image -> image.source().place().sidesDisagree());
        return IntStream.range(0, worstFirst.size())
                .mapToObj(i -> new Finding(i + 1, worstFirst.get(i), headersDoubted))
                .toList();
    }

    private List<Link> links(List<NumberedMark> marks) {
        List<Link> links = new ArrayList<>();
        for (NumberedMark one : marks) {
            for (NumberedMark other : marks.subList(one.number(), marks.size())) {
                int apart = apart(one, other);
                if (apart <= FARTHEST_IMAGE) {
                    Link.between(one, other, apart).ifPresent(links::add);
                }
            }
        }
        return links;
    }

    private void follow(Link link) {
        List<NumberedMark> one = lesionOf(link.one());
        List<NumberedMark> other = lesionOf(link.other());
        if (one.getFirst().number() == other.getFirst().number()
                || !holdsForAll(link.ground(), one, other)
                || one.stream().anyMatch(mine -> other.stream().anyMatch(theirs -> Link.excluded(mine, theirs)))) {
            return;
        }
        List<NumberedMark> joined = Stream.concat(one.stream(), other.stream())
                .sorted(Comparator.comparingInt(NumberedMark::number))
                .toList();
        joined.forEach(mark -> lesions.put(mark.number(), joined));
    }

    private boolean holdsForAll(Ground ground, List<NumberedMark> one, List<NumberedMark> other) {
        return switch (ground) {
            case SAME_PICTURE -> true;
            // Two lesions at one place each have their own two planes.
            case SAME_PLACE -> !(hasTwoPlanes(one) && hasTwoPlanes(other)) || areAlike(one, other);
            case OTHER_PLANE -> !hasTwoPlanes(one) && !hasTwoPlanes(other);
            case ALIKE -> areAlike(one, other);
        };
    }

    /** On average, or a chain of likenesses would lead from one lesion to the next. */
    private boolean areAlike(List<NumberedMark> one, List<NumberedMark> other) {
        return one.stream()
                        .flatMapToDouble(mine ->
                                other.stream().mapToDouble(theirs -> Link.likeness(mine, theirs, apart(mine, theirs))))
                        .average()
                        .orElseThrow()
                >= Link.ALIKE;
    }

    private int apart(NumberedMark one, NumberedMark other) {
        return Math.abs(turnOf(one) - turnOf(other));
    }

    private int turnOf(NumberedMark mark) {
        return Objects.requireNonNull(turns.get(mark.image().file()));
    }

    private List<NumberedMark> lesionOf(NumberedMark mark) {
        return Objects.requireNonNull(lesions.get(mark.number()));
    }

    private static boolean hasTwoPlanes(List<NumberedMark> views) {
        return views.stream().anyMatch(view -> views.stream().anyMatch(view::isAtRightAnglesTo));
    }

    private static List<NumberedMark> worstFirst(List<NumberedMark> views) {
        return views.stream()
                .sorted(Comparator.comparingDouble(view -> -Finding.probabilityOf(view, views)))
                .toList();
    }
}
