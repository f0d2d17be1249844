package org.sonotriage.worklist;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.sonotriage.study.Priority;

/**
 * One study on the worklist.
 *
 * @param patientName in DICOM's form
 * @param raisedAt when it last became more urgent, or was held
 * @param receiving its quiet period has not ended
 * @param probability of its most suspicious mark, as is the size
 * @param keyImage the image with that mark, while it is kept
 */
public record Row(
        long id,
        String studyInstanceUid,
        @Nullable String patientId,
        @Nullable String patientName,
        String accession,
        String description,
        Priority priority,
        @Nullable Double score,
        String reason,
        String tally,
        Instant receivedAt,
        Instant raisedAt,
        State state,
        @Nullable String closedBy,
        boolean overdue,
        boolean prior,
        boolean shadow,
        boolean receiving,
        long imagesWaiting,
        @Nullable Double probability,
        @Nullable String size,
        @Nullable Long keyImage) {

    /** The first two are on the list. */
    public enum State {
        OPEN,
        HELD,
        CLOSED,
        EXPIRED,
        DISCARDED
    }

    public boolean listed() {
        return state == State.OPEN || state == State.HELD;
    }
}
