package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.Panache;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Tables as job queues. A job is held by its row lock, so a worker that dies frees it at once. */
final class Queues {
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(60);

    private Queues() {}

    static <T> Optional<T> lockFirst(Class<T> type, String select, Object... parameters) {
        var query =
                Panache.getEntityManager().createNativeQuery(select + " limit 1 for no key update skip locked", type);
        for (int i = 0; i < parameters.length; i++) {
            query.setParameter(i + 1, parameters[i]);
        }
        List<?> rows = query.getResultList();
        return rows.stream().findFirst().map(type::cast);
    }

    /** 2 s after the first attempt, doubling up to a minute. */
    static Duration backOff(int attempts) {
        return attempts >= 6 ? LONGEST_BACK_OFF : Duration.ofSeconds(1L << attempts);
    }
}
