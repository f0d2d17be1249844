package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.access.Refusal;
import org.sonotriage.sql.Page;
import org.sonotriage.sql.Sql;

/** The studies that wait to be read, in the order in which to read them. */
@ApplicationScoped
public class Worklist {
    /** Counting further would take time and tell nobody anything. */
    public static final int MOST_COUNTED = 1000;

    /**
     * Each priority has overdue, other and prior studies, and the index holds each such part in order: only their heads
     * are read, and all of the part that goes by score. The overdue stay below a fresh HIGH: where nobody closes rows,
     * days of them would bury a new cancer.
     */
    private static final String IN_READING_ORDER = """
            select id
            from unnest(?) as wanted (priority),
                (values (false, true, '-infinity', ?), (false, false, ?, 'infinity'), (true, false, '-infinity', 'infinity'))
                    as part (prior, overdue, since, until),
                lateral (select priority = 'MEDIUM' and not (prior or overdue)) as medium (by_score),
                lateral (select id, received_at, score from study
                         where priority = wanted.priority and prior = part.prior and listed_at > ?
                             and received_at >= since and received_at < until and %s
                         order by received_at, id limit case when not by_score then ? end) as head
            order by prior,
                case when priority = 'HIGH' then overdue::integer
                     when overdue then 2
                     when priority = 'MEDIUM' then 3
                     when priority = 'UNASSESSED' then 4
                     else 5 end,
                case when by_score then score end desc,
                received_at, id""";

    /** A study as someone saw it. */
    public record Seen(long id, Instant raisedAt) {}

    private final Sql sql;
    private final Rows rows;
    private final Audit audit;

    Worklist(Sql sql, Rows rows, Audit audit) {
        this.sql = sql;
        this.rows = rows;
        this.audit = audit;
    }

    public Page<Row> page(Filter filter, String words, int page) {
        Search search = Search.of(words);
        audit.recordOnce(search.values().isEmpty() ? Event.SAW_WORKLIST : Event.SEARCHED_WORKLIST, "");
        List<Object> values = new ArrayList<>(search.values());
        String ids;
        if (filter.isListed()) {
            ids = IN_READING_ORDER.formatted(search.condition());
            Instant overdue = rows.overdue();
            values.addAll(0, List.of(filter.priorities(), overdue, overdue, rows.expiry()));
            values.add(Page.offset(page) + Page.SIZE + 1);
        } else {
            ids = "select id from study where " + search.condition()
                    + " and (? or (listed_at > ?) is not true) order by received_at desc, id desc";
            values.addAll(List.of(filter == Filter.ALL, rows.expiry()));
        }
        return Page.of(rows.pick(ids + Page.limit(page), values.toArray()), page);
    }

    /** How many studies each filter of the list holds, up to {@link #MOST_COUNTED}. */
    public Map<Filter, Integer> counts() {
        Map<Filter, Integer> counts = new EnumMap<>(Filter.class);
        for (Filter filter : Filter.values()) {
            if (filter.isListed()) {
                counts.put(
                        filter,
                        sql.first(Integer.class, """
                        select count(*)::integer from (
                            select from study where priority = any (?) and listed_at > ?
                            order by priority, prior, received_at limit ?) as counted""", filter.priorities(), rows.expiry(), MOST_COUNTED)
                                .orElseThrow());
            }
        }
        return counts;
    }

    /** Leaves a study that is held, or that became more urgent since it was seen. Returns how many it closed. */
    @Transactional
    public int close(List<Seen> studies) {
        return studies.stream()
                .mapToInt(seen -> close("id = ? and raised_at <= ?", seen.id, seen.raisedAt))
                .sum();
    }

    @Transactional
    public int closeAccession(String accession) {
        if (accession.isBlank()) {
            throw new Refusal("The accession number is empty.");
        }
        return close("accession = ?", accession.strip());
    }

    @Transactional
    public void reopen(long id) {
        Row row = rows.get(id);
        if (row.state() != Row.State.CLOSED) {
            throw new Refusal("Only a closed study that has not expired can be reopened.");
        }
        sql.update("update study set closed_as_of = null, closed_by = null where id = ?", id);
        audit.record(Event.REOPENED_STUDY, row.studyInstanceUid(), "");
    }

    private int close(String condition, Object... conditionValues) {
        List<Object> values = new ArrayList<>(List.of(audit.who()));
        values.addAll(List.of(conditionValues));
        List<String> closed = sql.list(
                String.class,
                "update study set closed_as_of = raised_at, closed_by = ?"
                        + " where listed_at is not null and hold_id is null and " + condition + " returning uid",
                values.toArray());
        closed.forEach(uid -> audit.record(Event.CLOSED_STUDY, uid, ""));
        return closed.size();
    }
}
