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

    private Joining(List<NumberedMark> marks) {
        marks.forEach(mark -> lesions.put(mark.number(), List.of(mark)));
    }

    /** The most suspicious first. Takes all of the study's images, in the order in which they were taken. */
    static List<Finding> findings(List<NumberedMark> marks, List<ImageResult> images) {
        var joining = new Joining(marks);
        links(marks, images).stream().sorted(Link.SUREST_FIRST).forEach(joining::follow);
        List<List<NumberedMark>> worstFirst = marks.stream()
                .filter(mark -> joining.lesionOf(mark).getFirst().number() == mark.number())
                .map(mark -> worstFirst(joining.lesionOf(mark)))
                .sorted(Comparator.comparingDouble(views -> -Finding.probabilityOf(views.getFirst(), views)))
                .toList();
        return IntStream.range(0, worstFirst.size())
                .mapToObj(i -> new Finding(i + 1, worstFirst.get(i)))
                .toList();
    }

    private static List<Link> links(List<NumberedMark> marks, List<ImageResult> images) {
        Map<String, Integer> turns = new HashMap<>();
        images.forEach(image -> turns.putIfAbsent(image.file(), turns.size()));
        int[] turn = marks.stream()
                .mapToInt(mark -> Objects.requireNonNull(turns.get(mark.image().file())))
                .toArray();
        List<Link> links = new ArrayList<>();
        for (int one = 0; one < marks.size(); one++) {
            for (int other = one + 1; other < marks.size(); other++) {
                int apart = Math.abs(turn[one] - turn[other]);
                if (apart <= FARTHEST_IMAGE) {
                    Link.between(marks.get(one), marks.get(other), apart).ifPresent(links::add);
                }
            }
        }
        return links;
    }

    private void follow(Link link) {
        List<NumberedMark> one = lesionOf(link.one());
        List<NumberedMark> other = lesionOf(link.other());
        if (one.getFirst().number() == other.getFirst().number()
                // Two lesions at one clock position each have their own two planes.
                || (link.ground() == Ground.OTHER_PLANE && (hasTwoPlanes(one) || hasTwoPlanes(other)))
                || one.stream().anyMatch(mine -> other.stream().anyMatch(theirs -> Link.excluded(mine, theirs)))) {
            return;
        }
        List<NumberedMark> joined = Stream.concat(one.stream(), other.stream())
                .sorted(Comparator.comparingInt(NumberedMark::number))
                .toList();
        joined.forEach(mark -> lesions.put(mark.number(), joined));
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
