package org.sonotriage.web.pages;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Point;
import org.sonotriage.operations.Drift;
import org.sonotriage.store.ImageRepository.Day;

/** One scanner's days, in the coordinates of {@code drift.html}. */
public record Plot(
        String scanner,
        long images,
        long busiest,
        List<Bar> bars,
        List<Point> medians,
        List<Point> ninetieths,
        List<Tick> ticks) {
    private static final int DAY_WIDTH = 10;
    private static final int SCORE_HEIGHT = 100;
    private static final int BAR_HEIGHT = 40;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

    /** A day's images. */
    public record Bar(long x, long height, String title) {}

    /** A date on the axis. */
    public record Tick(long x, String label) {}

    static List<Plot> all(LocalDate first, List<Day> days) {
        return days.stream()
                .collect(Collectors.groupingBy(Day::scanner, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ofScanner -> of(first, ofScanner))
                .toList();
    }

    private static Plot of(LocalDate first, List<Day> days) {
        long busiest = days.stream().mapToLong(Day::images).max().orElseThrow();
        return new Plot(
                days.getFirst().scanner(),
                days.stream().mapToLong(Day::images).sum(),
                busiest,
                days.stream()
                        .map(day -> new Bar(
                                x(first, day.date()),
                                Math.max(1, BAR_HEIGHT * day.images() / busiest),
                                DATE.format(day.date()) + ": " + day.images() + " images"))
                        .toList(),
                line(first, days, Day::medianScore),
                line(first, days, Day::ninetiethPercentileScore),
                IntStream.iterate(Drift.DAYS - 1, day -> day > 0, day -> day - 14)
                        .mapToObj(first::plusDays)
                        .map(date -> new Tick(x(first, date), DATE.format(date)))
                        .toList());
    }

    private static List<Point> line(LocalDate first, List<Day> days, Function<Day, @Nullable Double> score) {
        return days.stream()
                .<Point>mapMulti((day, points) -> {
                    Double value = score.apply(day);
                    if (value != null) {
                        points.accept(new Point((double) x(first, day.date()), SCORE_HEIGHT * (1 - value)));
                    }
                })
                .toList();
    }

    private static long x(LocalDate first, LocalDate date) {
        return DAY_WIDTH * ChronoUnit.DAYS.between(first, date) + DAY_WIDTH / 2;
    }
}
