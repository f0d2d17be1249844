package org.sonotriage.study;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.analysis.terms.Descriptor;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.scan.place.Place;
import org.sonotriage.scan.place.Side;

/**
 * One lesion, with all its marks in an examination.
 *
 * @param number from 1, the most suspicious first
 * @param views the most suspicious first
 */
public record Finding(int number, List<NumberedMark> views) {
    public NumberedMark key() {
        return views.getFirst();
    }

    /** That of its most suspicious view, which no other dilutes. */
    public double probabilityOfMalignancy() {
        return probabilityOf(key(), views);
    }

    /** A second plane is evidence that a lesion exists, so the two doubts multiply. It says nothing of malignancy. */
    static double probabilityOf(NumberedMark view, List<NumberedMark> all) {
        double doubtLeft = all.stream()
                .filter(view::isAtRightAnglesTo)
                .mapToDouble(other -> 1 - other.trust())
                .min()
                .orElse(1);
        double trust = 1 - (1 - view.trust()) * doubtLeft;
        return doubtLeft == 1 || view.trust() == 0
                ? view.probabilityOfMalignancy()
                : Math.min(1, Math.round(1e4 * view.probabilityOfMalignancy() * trust / view.trust()) / 1e4);
    }

    public boolean isRaised(Thresholds thresholds) {
        return probabilityOfMalignancy() >= thresholds.medium();
    }

    /** Another plane than the key view's, or else any other view. */
    public Optional<NumberedMark> secondView() {
        return views.stream()
                .filter(key()::isAtRightAnglesTo)
                .findFirst()
                .or(() -> views.stream().skip(1).findFirst());
    }

    /** Each part as the most suspicious view that states it has it. A lesion has no plane. */
    public Place place() {
        Side side = views.stream()
                .map(view -> view.source().side())
                .filter(stated -> stated != Side.NOT_STATED)
                .findFirst()
                .orElse(Side.NOT_STATED);
        Place timed = Objects.requireNonNullElse(stated(each -> each.clock() == null ? null : each), Place.NOT_STATED);
        boolean disputed = views.stream().anyMatch(view -> view.source().place().sidesDisagree());
        return new Place(
                disputed ? Side.NOT_STATED : side,
                timed.clock(),
                timed.halfPast(),
                stated(Place::zone),
                stated(Place::cmFromNipple),
                null,
                disputed);
    }

    /** In the lexicon's order, each from the most suspicious view that could tell. */
    public List<Term> terms() {
        return Stream.of(Descriptor.values())
                .flatMap(descriptor -> views.stream()
                        .flatMap(view -> descriptor.in(view.mark().description()).stream())
                        .limit(1))
                .toList();
    }

    /** The largest first: two from the view in which it is longest, and a third from a plane at right angles. */
    public List<Double> sizeMm() {
        return longestOf(views.stream()).stream()
                .flatMap(longest -> {
                    Measurements size = Objects.requireNonNull(longest.measurements());
                    Optional<Double> third = longestOf(views.stream().filter(longest::isAtRightAnglesTo))
                            .map(NumberedMark::measurements)
                            .map(Measurements::acrossMm);
                    return Stream.concat(Stream.of(size.longAxisMm(), size.shortAxisMm()), third.stream());
                })
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    public String label() {
        return "Finding " + number;
    }

    public String probability() {
        return Mark.inWords(probabilityOfMalignancy());
    }

    public String size() {
        return sizeMm().isEmpty()
                ? NumberedMark.NOT_MEASURED
                : sizeMm().stream()
                        .map(mm -> String.format(Locale.ROOT, "%.1f", mm))
                        .collect(Collectors.joining(" x ", "", " mm"));
    }

    /** Words to paste into a report. */
    public Sentence sentence() {
        return new Sentence(place(), terms(), sizeMm());
    }

    /** The sentence, with what a report leaves out: its number and its probability. */
    public String line() {
        return label() + " (probability of malignancy " + probability() + "). "
                + sentence().text();
    }

    public String caption() {
        return label() + ": probability of malignancy " + probability() + ", " + size();
    }

    /** For one that raises nothing. */
    public String briefLine() {
        return label() + " (" + probability() + "): " + sentence().where() + ", " + size();
    }

    private <T> @Nullable T stated(Function<Place, @Nullable T> part) {
        return views.stream()
                .map(view -> part.apply(view.source().place()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static Optional<NumberedMark> longestOf(Stream<NumberedMark> views) {
        return views.filter(view -> view.measurements() != null)
                .max(Comparator.comparingDouble(
                        view -> Objects.requireNonNull(view.measurements()).longAxisMm()));
    }
}
