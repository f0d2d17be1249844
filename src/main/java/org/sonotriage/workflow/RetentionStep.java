package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.sonotriage.study.Priority;

/** Purges a finished study's images, and later all that names its patient. */
final class RetentionStep implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(RetentionStep.class);
    private static final Duration BETWEEN_SWEEPS = Duration.ofHours(6);
    private static final String FINISHED = """
            select * from study where touched_at < ?1 and close_at is null and hold_id is null
            and not exists (select from image where study_id = study.id and due_at is not null)
            and not exists (select from outbox where study_id = study.id and outcome is null)
            """;

    private final Settings settings;
    private final Spool spool;
    private final Clock clock;
    private Instant nextSweep = Instant.MIN;
    private Set<String> strays = Set.of();

    RetentionStep(Settings settings, Spool spool, Clock clock) {
        this.settings = settings;
        this.spool = spool;
        this.clock = clock;
    }

    @Override
    public boolean run() {
        return QuarkusTransaction.requiringNew().call(() -> purgeImages() || purgeRecords() || sweep());
    }

    /** The files go before the commit. After a crash in between, the study is simply purged again. */
    private boolean purgeImages() throws IOException {
        Optional<StudyRow> next = takeFinished("purged_at is null", settings.keepImages());
        if (next.isPresent()) {
            for (ImageRow image : ImageRow.inOrderOfArrival(next.get().id)) {
                Files.deleteIfExists(spool.path(image.spoolName));
                image.purged = true;
            }
            Queries.update("update outbox set content = null where study_id = ?1", next.get().id);
            next.get().purgedAt = clock.instant();
        }
        return next.isPresent();
    }

    private boolean purgeRecords() {
        // Intake takes the UID's lock before it asks what has been forgotten.
        Optional<StudyRow> next = takeFinished("purged_at is not null", settings.keepRecords())
                .filter(study ->
                        Queries.exists("select where pg_try_advisory_xact_lock(" + StudyRow.UID_LOCK + ")", study.uid));
        next.ifPresent(study -> {
            // A study that was not taken for a breast may yet be sent again as one.
            if (study.priority != Priority.NOT_APPLICABLE) {
                ImageRow.inOrderOfArrival(study.id).forEach(image -> Forgotten.remember(study, image));
            }
            Queries.update("delete from outbox where study_id = ?1", study.id);
            Queries.update("delete from image where study_id = ?1", study.id);
            Queries.update("delete from study where id = ?1", study.id);
        });
        return next.isPresent();
    }

    private Optional<StudyRow> takeFinished(String condition, Duration kept) {
        return Queries.takeJob(
                StudyRow.class,
                FINISHED + "and " + condition + " order by touched_at",
                clock.instant().minus(kept));
    }

    /**
     * Files that a crash left with no row. They stay as long as any image, in case it is the database that is old. And
     * they must be seen twice: with a clock that has jumped, an image on its way in looks just the same.
     */
    private boolean sweep() throws IOException {
        if (clock.instant().isAfter(nextSweep)) {
            nextSweep = clock.instant().plus(BETWEEN_SWEEPS);
            Set<String> seenBefore = strays;
            strays = spool.namesOlderThan(clock.instant().minus(settings.keepImages())).stream()
                    .filter(name -> !Queries.exists("select from image where spool_name = ?1 and not purged", name))
                    .collect(Collectors.toSet());
            for (String name : strays) {
                if (seenBefore.contains(name) && Files.deleteIfExists(spool.path(name))) {
                    LOG.infof("Removed %s from the spool: no study refers to it", name);
                }
            }
        }
        return false;
    }
}
