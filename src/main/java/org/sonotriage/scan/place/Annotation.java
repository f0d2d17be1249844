package org.sonotriage.scan.place;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What the sonographer typed onto an image.
 *
 * @param axilla it clearly says axilla, and names neither the breast nor a place in it
 */
public record Annotation(Place place, boolean axilla) {
    public static final Annotation NONE = new Annotation(Place.NOT_STATED, false);

    public static Annotation of(List<Line> lines, Layout layout) {
        List<Label> all = lines.stream().map(line -> Label.of(line, layout)).toList();
        List<Label> believed = believed(all);
        Collection<List<Label>> views = believed.stream()
                .collect(Collectors.groupingBy(label -> layout.nearestPane(label.box())))
                .values();
        boolean axilla = views.size() >= Math.max(1, layout.panes().size())
                && views.stream().allMatch(view -> isAxilla(view, all))
                && believed.stream().noneMatch(label -> label.phrase().has(Token.Kind.BREAST))
                && all.stream().noneMatch(Label::mayNamePlaceInBreast);
        List<Place> ofViews = views.stream().map(Annotation::placeOf).toList();
        Place place = areSeparate(ofViews) ? Place.shared(ofViews) : placeOf(believed);
        // A side alone under one view is how the other breast is shown for comparison.
        boolean ofOneView = layout.isDual() && count(ofViews, Annotation::hasSide) == 1 && !hasPosition(place);
        return new Annotation(ofOneView ? Place.NOT_STATED : place, axilla);
    }

    /** It has a side and a position, so the rest of the screen would add little. */
    public boolean isComplete() {
        return hasSide(place) && hasPosition(place);
    }

    /** The lines that stand alone, and those that continue them. */
    private static List<Label> believed(List<Label> all) {
        List<Label> plausible = all.stream().filter(Label::isPlausible).toList();
        List<Label> believed =
                new ArrayList<>(plausible.stream().filter(Label::standsAlone).toList());
        for (int i = 0; i < believed.size(); i++) {
            for (Label other : plausible) {
                if (other.isNear(believed.get(i)) && !believed.contains(other)) {
                    believed.add(other);
                }
            }
        }
        return believed;
    }

    /** A line beside it that was not understood may be a misread TAIL. */
    private static boolean isAxilla(List<Label> view, List<Label> all) {
        return view.stream()
                .filter(label -> label.phrase().saysAxilla())
                .anyMatch(label -> all.stream().noneMatch(other -> other.isNear(label) && other.mayBeTail()));
    }

    private static Place placeOf(List<Label> labels) {
        List<Place> places =
                labels.stream().map(label -> label.phrase().place()).toList();
        Place joined = Place.joined(labels.stream()
                .flatMap(label -> label.phrase().tokens().stream())
                .map(Token::says)
                .toList());
        // Two annotations on what was taken for one picture: each value may belong to either.
        boolean two =
                joined.sidesDisagree() || (joined.clock() == null && count(places, each -> each.clock() != null) > 1);
        return two ? new Place(joined.side(), null, false, null, null, null, joined.sidesDisagree()) : joined;
    }

    /** Else one annotation runs across both views. */
    private static boolean areSeparate(List<Place> views) {
        return count(views, Annotation::hasSide) > 1 || count(views, Annotation::hasPosition) > 1;
    }

    private static long count(List<Place> places, Predicate<Place> test) {
        return places.stream().filter(test).count();
    }

    private static boolean hasSide(Place place) {
        return place.side() != Side.NOT_STATED;
    }

    private static boolean hasPosition(Place place) {
        return place.clock() != null || place.zone() != null;
    }
}
