package org.sonotriage.workflow;

import java.util.List;

/** A result that went out under a discarded study, and that only a person can take out of the PACS. */
public record Removal(String destination, String kind, String seriesUid, String sopInstanceUid) {
    /** With those that were offered and not confirmed: the answer may have been lost. */
    static List<Removal> of(long studyId) {
        return Queries.list(Object[].class, """
                select destination, kind, series_uid, sop_uid from outbox join study on study.id = study_id
                where study_id = ?1 and discarded_at is not null and sop_uid is not null and attempts > refusals
                order by outbox.id""", studyId).stream()
                .map(row -> new Removal((String) row[0], (String) row[1], (String) row[2], (String) row[3]))
                .toList();
    }
}
