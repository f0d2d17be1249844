package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.sql.Sql;
import org.sonotriage.workflow.Workflow;

/** Volume and scores of each scanner, day by day: a new preset or probe shows as a step. */
@ApplicationScoped
public class Drift {
    public static final int DAYS = 60;

    /** The scores are null on a day when none of its images was analysed. */
    public record Day(
            String scanner,
            LocalDate date,
            long images,
            @Nullable Double medianScore,
            @Nullable Double ninetiethPercentileScore) {}

    private final Sql sql;
    private final Workflow workflow;

    Drift(Sql sql, Workflow workflow) {
        this.sql = sql;
        this.workflow = workflow;
    }

    public LocalDate firstDay() {
        return LocalDate.now(workflow.clock()).minusDays(DAYS - 1);
    }

    /** Priors are left out: they tell of a scanner as it once was. */
    public List<Day> days() {
        ZoneId zone = workflow.clock().getZone();
        // The driver gives each connection the service's time zone.
        return sql.list(Day.class, """
                select coalesce(nullif(scanner, ''), caller), received_at::date, count(*),
                    percentile_cont(0.5) within group (order by score),
                    percentile_cont(0.9) within group (order by score)
                from image where received_at >= ? and not prior and status is not null
                group by 1, 2 order by 1, 2""", firstDay().atStartOfDay(zone).toInstant());
    }
}
