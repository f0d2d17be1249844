package org.sonotriage.evaluation.metrics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.sonotriage.imaging.Mask;

/** How many of an image's true lesions have a mark of their own. */
public record Coverage(int lesions, int outlined) {
    static final Coverage UNKNOWN = new Coverage(0, 0);

    private record Pair(int lesion, int mark, double dice) {}

    /** The best fits pair up first. One mark around two lesions stands for only one. */
    static Coverage of(List<Mask> lesions, List<Mask> marks) {
        List<Pair> pairs = new ArrayList<>();
        for (int lesion = 0; lesion < lesions.size(); lesion++) {
            for (int mark = 0; mark < marks.size(); mark++) {
                pairs.add(new Pair(lesion, mark, marks.get(mark).dice(lesions.get(lesion))));
            }
        }
        pairs.removeIf(pair -> pair.dice <= Figure.OUTLINED);
        int outlined = 0;
        for (; !pairs.isEmpty(); outlined++) {
            Pair best = Collections.max(pairs, Comparator.comparingDouble(Pair::dice));
            pairs.removeIf(pair -> pair.lesion == best.lesion || pair.mark == best.mark);
        }
        return new Coverage(lesions.size(), outlined);
    }
}
