package org.sonotriage.workflow;

import io.quarkus.hibernate.orm.panache.Panache;
import jakarta.persistence.Query;
import jakarta.persistence.Table;
import java.util.List;
import java.util.Optional;

/** Native queries in the caller's transaction. */
final class Queries {
    private Queries() {}

    /** A job is held by its row lock, so a worker that dies frees it at once. */
    static <T> Optional<T> takeJob(Class<T> row, String select, Object... parameters) {
        String table = row.getAnnotation(Table.class).name();
        return first(row, select + " limit 1 for no key update of " + table + " skip locked", parameters);
    }

    static <T> Optional<T> first(Class<T> type, String select, Object... parameters) {
        return list(type, select, parameters).stream().findFirst();
    }

    static <T> List<T> list(Class<T> type, String select, Object... parameters) {
        // Given a scalar type, Hibernate never finds the query's plan again, and searches ever more copies of it.
        Query query = type.isAnnotationPresent(Table.class)
                ? Panache.getEntityManager().createNativeQuery(select, type)
                : Panache.getEntityManager().createNativeQuery(select);
        List<?> rows = bound(query, parameters).getResultList();
        return rows.stream().map(type::cast).toList();
    }

    static boolean exists(String select, Object... parameters) {
        return !list(Integer.class, "select 1 where exists (" + select + ")", parameters)
                .isEmpty();
    }

    static int update(String statement, Object... parameters) {
        return bound(Panache.getEntityManager().createNativeQuery(statement), parameters)
                .executeUpdate();
    }

    /** A sender's text in a form that a column takes, and a log line or a page can show. */
    static String storable(String text) {
        return "%.256s".formatted(text.replaceAll("[\\p{Cc}\\p{Cs}]", " ").strip());
    }

    private static Query bound(Query query, Object... parameters) {
        for (int i = 0; i < parameters.length; i++) {
            query.setParameter(i + 1, parameters[i]);
        }
        return query;
    }
}
