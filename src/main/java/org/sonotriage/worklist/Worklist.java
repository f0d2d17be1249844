package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.access.Refusal;
import org.sonotriage.sql.Page;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.Priority;

/** The studies that wait to be read, in the order in which to read them. */
@ApplicationScoped
public class Worklist {
    /** Overdue studies stay below HIGH: where nobody closes rows, days of them would bury a new cancer. */
    private static final String READING_ORDER = """
            prior,
            case when priority = 'HIGH' then 0
                 when received_at < ? and not prior then 1
                 when priority = 'MEDIUM' then 2
                 when priority = 'UNASSESSED' then 3
                 else 4 end,
            received_at, id""";

    /** A study as someone saw it. */
    public record Seen(long id, Instant raisedAt) {}

    /** How many studies of one priority are on the list. */
    public record Count(Priority priority, long studies) {}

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
        String rest = " order by received_at desc, id desc";
        if (filter == Filter.CLOSED) {
            rest = " and (listed_at > ?) is not true" + rest;
            values.add(rows.expiry());
        } else if (filter.isListed()) {
            rest = " and listed_at > ? and priority in (" + prioritiesOf(filter) + ") order by " + READING_ORDER;
            values.addAll(List.of(rows.expiry(), rows.overdue()));
        }
        String ids = "select id from study where " + search.condition() + rest + Page.limit(page);
        return Page.of(rows.pick(ids, values.toArray()), page);
    }

    /** For each filter of listed studies, how many match the words. */
    public Map<Filter, Long> counts(String words) {
        Search search = Search.of(words);
        List<Object> values = new ArrayList<>(search.values());
        values.add(rows.expiry());
        List<Count> counts = sql.list(
                Count.class,
                "select priority, count(*) from study where " + search.condition() + " and listed_at > ? group by 1",
                values.toArray());
        Map<Filter, Long> byFilter = new EnumMap<>(Filter.class);
        Arrays.stream(Filter.values())
                .filter(Filter::isListed)
                .forEach(filter -> byFilter.put(
                        filter,
                        counts.stream()
                                .filter(count -> filter.takes(count.priority))
                                .mapToLong(Count::studies)
                                .sum()));
        return byFilter;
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
        if (row.state() != Row.State.CLOSED || !row.raisedAt().isAfter(rows.expiry())) {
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

    private static String prioritiesOf(Filter filter) {
        return Arrays.stream(Priority.values())
                .filter(filter::takes)
                .map(priority -> "'" + priority + "'")
                .collect(Collectors.joining(", "));
    }
}
