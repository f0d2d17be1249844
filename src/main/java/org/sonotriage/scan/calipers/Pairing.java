package org.sonotriage.scan.calipers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Joins crosses into distances, and distances into measurements. */
final class Pairing {
    private static final double SURELY_DOTTED = 0.8;
    private static final double LIKELY_DOTTED = 0.55;

    /** Two axes of one thing are at least 30 degrees apart. */
    private static final double LEAST_SINE = 0.5;

    /** How far from its middle an axis may be crossed, as a share of its length. A height may start on the width. */
    private static final double MOST_OFF_CENTRE = 0.55;

    /** The same, where their crossing is the only sign that four crosses are two axes. */
    private static final double NEAR_THE_MIDDLE = 0.4;

    private record Pair(Cross one, Cross other, double dotted) {
        Caliper caliper() {
            return new Caliper(one.centre(), other.centre());
        }

        Stream<Cross> ends() {
            return Stream.of(one, other);
        }

        long doubtfulEnds() {
            return ends().filter(end -> !end.plain()).count();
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

        /** Least for short, square axes that halve each other. Lines between two lesions also cross, but are long. */
        double cost() {
            return (one.caliper().length() + other.caliper().length())
                    * (1.5 + offCentre() - sine())
                    * (1 + one.doubtfulEnds() + other.doubtfulEnds());
        }
    }

    private final List<Pair> possible = new ArrayList<>();
    private final List<Pair> distances = new ArrayList<>();

    private Pairing(List<Cross> crosses) {
        forEveryTwo(crosses, (one, other) -> {
            var pair = new Pair(one, other, DottedLine.between(one, other));
            if (one.distanceTo(other) > one.reach() + other.reach()
                    && (pair.dotted >= LIKELY_DOTTED || one.resembles(other))) {
                possible.add(pair);
            }
        });
        possible.sort(Comparator.comparingDouble(pair -> pair.caliper().length()));
    }

    /** By the strongest evidence first: a dotted line, a second axis, and at last mere nearness. */
    static List<Measurement> measurements(List<Cross> crosses) {
        var pairing = new Pairing(crosses);
        pairing.takeDotted(pair -> pair.dotted >= SURELY_DOTTED && pair.doubtfulEnds() == 0);
        pairing.takeCrossing();
        pairing.takeDotted(pair -> pair.dotted >= LIKELY_DOTTED);
        pairing.takeLongestOfThree();
        pairing.takeNearest(pair -> pair.ends().allMatch(Cross::plain));
        pairing.takeNearest(pair ->
                pair.ends().anyMatch(Cross::plain) && pair.ends().noneMatch(end -> end.clarity() == Clarity.FAINT));
        return grouped(pairing.distances);
    }

    private void takeDotted(Predicate<Pair> allowed) {
        possible.stream()
                .filter(allowed)
                .sorted(Comparator.comparingLong(Pair::doubtfulEnds).thenComparingDouble(pair -> -pair.dotted))
                .forEachOrdered(this::take);
    }

    private void takeCrossing() {
        for (Axes axes : crossing(possible.stream().filter(this::isOpen).toList(), NEAR_THE_MIDDLE)) {
            if (isOpen(axes.one) && isOpen(axes.other) && (hasAPlainEnd(axes.one) || hasAPlainEnd(axes.other))) {
                take(axes.one);
                take(axes.other);
            }
        }
    }

    /** Three crosses are two axes with one end lost, and the longest side is most often the whole axis. */
    private void takeLongestOfThree() {
        List<Pair> sides = possible.stream()
                .filter(pair -> isFree(pair) && pair.ends().allMatch(Cross::plain))
                .toList();
        if (sides.size() == 3 && sides.stream().flatMap(Pair::ends).distinct().count() == 3) {
            take(sides.getLast());
        }
    }

    private void takeNearest(Predicate<Pair> allowed) {
        possible.stream().filter(allowed).forEachOrdered(this::take);
    }

    private void take(Pair pair) {
        if (isFree(pair)) {
            distances.add(pair);
        }
    }

    private boolean isFree(Pair pair) {
        return distances.stream().flatMap(Pair::ends).noneMatch(end -> end.equals(pair.one) || end.equals(pair.other));
    }

    /** It is a distance, or can still become one. */
    private boolean isOpen(Pair pair) {
        return distances.contains(pair) || isFree(pair);
    }

    private static boolean hasAPlainEnd(Pair pair) {
        return pair.ends().anyMatch(Cross::plain);
    }

    private static List<Measurement> grouped(List<Pair> distances) {
        List<Measurement> measurements = new ArrayList<>();
        List<Pair> lone = new ArrayList<>(distances);
        for (Axes axes : crossing(distances, MOST_OFF_CENTRE)) {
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
    private static List<Axes> crossing(List<Pair> pairs, double mostOffCentre) {
        List<Axes> crossing = new ArrayList<>();
        forEveryTwo(pairs, (one, other) -> {
            var axes = new Axes(one, other);
            if (axes.offCentre() <= mostOffCentre && axes.sine() >= LEAST_SINE) {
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
