package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.sonotriage.config.Configuration;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.files.Spool;
import org.sonotriage.workflow.workers.Worker;

/**
 * Removes files that a crash left with no row. They stay as long as any image, in case it is the database that is old.
 * And they must be seen twice: with a clock that has jumped, an image on its way in looks just the same.
 */
@Singleton
final class SweepStep implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(SweepStep.class);
    private static final Duration BETWEEN_SWEEPS = Duration.ofHours(6);

    private final ImageRepository images;
    private final Spool spool;
    private final Duration keepImages;
    private final Clock clock;
    private Instant nextSweep = Instant.MIN;
    private Set<String> strays = Set.of();

    SweepStep(ImageRepository images, Spool spool, Configuration configuration, Clock clock) {
        this.images = images;
        this.spool = spool;
        this.keepImages = configuration.settings().keepImages();
        this.clock = clock;
    }

    @Override
    public boolean run() {
        return clock.instant().isAfter(nextSweep)
                && QuarkusTransaction.requiringNew().call(this::sweep);
    }

    private boolean sweep() throws IOException {
        nextSweep = clock.instant().plus(BETWEEN_SWEEPS);
        Set<String> seenBefore = strays;
        strays = spool.namesOlderThan(clock.instant().minus(keepImages)).stream()
                .filter(name -> !images.refersTo(name))
                .collect(Collectors.toSet());
        for (String name : strays) {
            if (seenBefore.contains(name) && Files.deleteIfExists(spool.path(name))) {
                LOG.infof("Removed %s from the spool: no study refers to it", name);
            }
        }
        return false;
    }
}
