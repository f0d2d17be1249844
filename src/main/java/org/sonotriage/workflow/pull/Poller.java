package org.sonotriage.workflow.pull;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Pulling;
import org.sonotriage.config.Settings;
import org.sonotriage.source.Archive;
import org.sonotriage.source.ArchivedStudy;
import org.sonotriage.source.Found;
import org.sonotriage.store.pull.Pulls;
import org.sonotriage.store.pull.SourceDays;

/** Asks the source for one date's studies, and queues those that are new or have grown. */
@Singleton
record Poller(SourceDays days, Pulls pulls, Configuration configuration, Clock clock) {
    /** Studies seldom arrive days late, so earlier dates are asked about this many times less often. */
    private static final int RARER = 10;

    /** Tells whether a date was due. */
    boolean pollNext(Archive archive) throws IOException {
        if (!Pulling.polls(configuration.settings())) {
            return false;
        }
        Instant start = clock.instant();
        LocalDate today = LocalDate.ofInstant(start, clock.getZone());
        Optional<LocalDate> next = QuarkusTransaction.requiringNew().call(() -> {
            days.extendTo(today, start);
            return days.nextDue(start);
        });
        if (next.isEmpty()) {
            return false;
        }
        LocalDate date = next.get();
        try {
            Found<ArchivedStudy> found = archive.studies(date, date);
            QuarkusTransaction.requiringNew().run(() -> {
                pulls.notePolled(found.all(), start);
                days.noteAnswer(date, found.extent() == Found.Extent.CUT, start, nextPoll(date, today, start));
            });
            return true;
        } catch (IOException | RuntimeException e) {
            Instant again =
                    clock.instant().plus(configuration.settings().source().interval());
            QuarkusTransaction.requiringNew().run(() -> days.noteFailure(date, SourceStep.explain(e), again));
            throw e;
        }
    }

    private Optional<Instant> nextPoll(LocalDate date, LocalDate today, Instant asked) {
        Settings.SourcePacs source = configuration.settings().source();
        Instant closing =
                date.plusDays(1).atStartOfDay(clock.getZone()).toInstant().plus(source.lookBack());
        Duration rest = source.interval().multipliedBy(date.isBefore(today.minusDays(1)) ? RARER : 1);
        return Optional.of(clock.instant().plus(rest)).filter(_ -> asked.isBefore(closing));
    }
}
