package org.sonotriage.scan.calipers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Joins crosses into distances, and distances into measurements. */
final class Pairing {
    private static final double LEAST_DOTTED = 0.55;

    /** Two axes of one thing are at least 30 degrees apart. */
    private static final double LEAST_SINE = 0.5;

    /** How far from its middle an axis may be crossed, as a share of its length. A height may start on the width. */
    private static final double MOST_OFF_CENTRE = 0.55;

    private static final Comparator<Pair> SHORTEST_FIRST =
            Comparator.comparingDouble(pair -> pair.caliper().length());

    private record Pair(Cross one, Cross other, double dotted) {
        Caliper caliper() {
            return new Caliper(one.centre(), other.centre());
        }

        boolean isDotted() {
            return dotted >= LEAST_DOTTED;
        }
    }

    private record Axes(Pair one, Pair other) {
        double offCentre() {
            return Math.max(
                    Math.abs(one.caliper().meets(other.caliper()) - 0.5),
                    Math.abs(other.caliper().meets(one.caliper()) - 0.5));
        }

        double sine() {
            return one.caliper().sine(other.caliper());
        }

        /** Least for short, square axes that halve each other. The crosses of two lesions also cross, but far apart. */
        double cost() {
            return (one.caliper().length() + other.caliper().length()) * (1.5 + offCentre() - sine());
        }

        boolean areOfOneThing() {
            return sine() >= LEAST_SINE && offCentre() <= MOST_OFF_CENTRE;
        }
    }

    private final Set<Cross> taken = new HashSet<>();

    private Pairing() {}

    static List<Measurement> measurements(List<Cross> crosses) {
        return grouped(new Pairing().distances(possiblePairs(crosses)));
    }

    private static List<Pair> possiblePairs(List<Cross> crosses) {
        List<Pair> pairs = new ArrayList<>();
        forEveryTwo(crosses, (one, other) -> {
            var pair = new Pair(one, other, DottedLine.between(one, other));
            if (one.distanceTo(other) > one.reach() + other.reach() && (pair.isDotted() || one.resembles(other))) {
                pairs.add(pair);
            }
        });
        return pairs;
    }

    /** By the strongest evidence first: a dotted line, then a second axis, then mere nearness. */
    private List<Pair> distances(List<Pair> possible) {
        List<Pair> distances = new ArrayList<>();
        possible.stream()
                .filter(Pair::isDotted)
                .sorted(Comparator.comparingDouble(Pair::dotted).reversed())
                .forEachOrdered(pair -> take(distances, List.of(pair)));
        for (Axes axes : crossing(possible.stream().filter(this::isFree).toList())) {
            if (axes.offCentre() < 0.4) {
                take(distances, List.of(axes.one, axes.other));
            }
        }
        List<Pair> plain = possible.stream()
                .filter(pair -> isFree(pair) && pair.one.plain() && pair.other.plain())
                .sorted(SHORTEST_FIRST)
                .toList();
        // Three crosses are two axes with one end lost, and the longest side is most often the whole axis.
        (plain.size() == 3 && endsOf(plain) == 3 ? plain.reversed() : plain)
                .forEach(pair -> take(distances, List.of(pair)));
        possible.stream()
                .filter(pair -> pair.one.plain() || pair.other.plain())
                .sorted(SHORTEST_FIRST)
                .forEachOrdered(pair -> take(distances, List.of(pair)));
        return distances;
    }

    private void take(List<Pair> distances, List<Pair> pairs) {
        if (pairs.stream().allMatch(this::isFree)) {
            distances.addAll(pairs);
            pairs.forEach(pair -> taken.addAll(List.of(pair.one, pair.other)));
        }
    }

    private static long endsOf(List<Pair> pairs) {
        return pairs.stream()
                .flatMap(pair -> Stream.of(pair.one, pair.other))
                .distinct()
                .count();
    }

    private boolean isFree(Pair pair) {
        return !taken.contains(pair.one) && !taken.contains(pair.other);
    }

    private static List<Measurement> grouped(List<Pair> distances) {
        List<Measurement> measurements = new ArrayList<>();
        List<Pair> lone = new ArrayList<>(distances);
        for (Axes axes : crossing(distances)) {
            List<Pair> both = List.of(axes.one, axes.other);
            if (lone.containsAll(both)) {
                lone.removeAll(both);
                measurements.add(new Measurement(List.of(axes.one.caliper(), axes.other.caliper())));
            }
        }
        lone.forEach(pair -> measurements.add(new Measurement(List.of(pair.caliper()))));
        return List.copyOf(measurements);
    }

    /** The likeliest first. */
    private static List<Axes> crossing(List<Pair> pairs) {
        List<Axes> crossing = new ArrayList<>();
        forEveryTwo(pairs, (one, other) -> {
            var axes = new Axes(one, other);
            if (axes.areOfOneThing()) {
                crossing.add(axes);
            }
        });
        crossing.sort(Comparator.comparingDouble(Axes::cost));
        return crossing;
    }

    private static <T> void forEveryTwo(List<T> items, BiConsumer<T, T> action) {
        for (int i = 0; i < items.size(); i++) {
            for (int j = i + 1; j < items.size(); j++) {
                action.accept(items.get(i), items.get(j));
            }
        }
    }
}
