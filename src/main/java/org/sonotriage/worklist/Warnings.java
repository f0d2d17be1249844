package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sonotriage.sql.Sql;
import org.sonotriage.workflow.Settings;
import org.sonotriage.workflow.Workflow;

/** What everyone who relies on the worklist must know now. */
@ApplicationScoped
public class Warnings {
    private static final Duration STALL = Duration.ofMinutes(10);
    private static final int RECENT_STUDIES = 300;
    private static final int FEWEST_STUDIES = 50;

    /** Of the latest assessed studies, how many are HIGH. */
    public record HighShare(long high, long studies) {
        /** Says nothing while there are too few studies to expect even one HIGH. */
        Optional<String> warning(double least, double most) {
            if (studies < FEWEST_STUDIES) {
                return Optional.empty();
            }
            boolean tooMany = high > most * studies;
            if (!tooMany && high >= Math.floor(least * studies)) {
                return Optional.empty();
            }
            return Optional.of(String.format(
                    Locale.ROOT,
                    "%d of the last %d studies are HIGH, %s than the expected %.1f%% to %.1f%%."
                            + " A scanner or its presets may have changed: do not rely on the order.",
                    high,
                    studies,
                    tooMany ? "more" : "fewer",
                    100 * least,
                    100 * most));
        }
    }

    private final Sql sql;
    private final Workflow workflow;

    Warnings(Sql sql, Workflow workflow) {
        this.sql = sql;
        this.workflow = workflow;
    }

    public List<String> now() {
        Instant stalled = workflow.clock().instant().minus(STALL);
        String tooLong = " for more than " + STALL.toMinutes() + " minutes.";
        List<String> warnings = new ArrayList<>();
        workflow.intakeObstacle().ifPresent(cause -> warnings.add("New images are being refused: " + cause));
        sql.first(Long.class, """
                select image.id from image join study on study.id = study_id
                where due_at is not null and not image.prior and touched_at < ? limit 1""", stalled)
                .ifPresent(image -> warnings.add("Images have waited for analysis" + tooLong));
        sql.list(String.class, """
                select distinct destination from outbox join study on study.id = study_id
                where outcome is null and hold_id is null and queued_at < ? order by 1""", stalled)
                .forEach(destination -> warnings.add("Deliveries to " + destination + " have been stalled" + tooLong));
        sql.first(Long.class, "select id from study where close_at < ? and close_error is not null limit 1", stalled)
                .ifPresent(study -> warnings.add("The results of a study could not be made" + tooLong));
        Settings settings = workflow.settings();
        sql.first(HighShare.class, """
                select count(*) filter (where priority = 'HIGH'), count(*)
                from (select priority from study where not prior and priority in ('HIGH', 'MEDIUM', 'ROUTINE')
                      order by received_at desc limit ?) as recent""", RECENT_STUDIES)
                .flatMap(share -> share.warning(settings.leastHighShare(), settings.mostHighShare()))
                .ifPresent(warnings::add);
        return warnings;
    }
}
