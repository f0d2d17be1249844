package org.sonotriage.operations;

import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import org.sonotriage.store.ImageRepository;

/** Volume and scores of each scanner, day by day: a new preset or probe shows as a step. */
@Singleton
public record Drift(ImageRepository images, Clock clock) {
    public static final int DAYS = 60;

    public LocalDate firstDay() {
        return LocalDate.now(clock).minusDays(DAYS - 1);
    }

    public List<ImageRepository.Day> days() {
        return images.daysSince(firstDay().atStartOfDay(clock.getZone()).toInstant());
    }
}
