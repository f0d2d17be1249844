package org.sonotriage.store;

import io.quarkus.hibernate.orm.panache.PanacheQuery;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.hibernate.Timeouts;
import org.hibernate.jpa.SpecHints;

/** Row locks, held until the transaction ends. A row must be locked before it is first read. */
final class Locks {
    private Locks() {}

    static <T> List<T> all(PanacheQuery<T> query) {
        return query.withLock(LockModeType.PESSIMISTIC_WRITE).list();
    }

    static <T> Optional<T> one(PanacheQuery<T> query) {
        return all(query).stream().findFirst();
    }

    /** The rows that nobody else has. */
    static <T> List<T> free(PanacheQuery<T> query) {
        return all(query.withHint(SpecHints.HINT_SPEC_LOCK_TIMEOUT, Timeouts.SKIP_LOCKED_MILLI));
    }

    /** A job is held by its lock, so a worker that dies frees it at once. */
    static <T> Optional<T> nextJob(PanacheQuery<T> query) {
        return free(query.range(0, 0)).stream().findFirst();
    }
}
