package org.sonotriage.sql;

import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.lang.reflect.RecordComponent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Runs statements in the caller's transaction, if there is one. A record takes a row's columns in order. */
@Singleton
public class Sql {
    private final DataSource database;

    Sql(DataSource database) {
        this.database = database;
    }

    /** Several queries may be sent at once, with semicolons between. The rows are then the last one's. */
    public <T> List<T> list(Class<T> type, String query, @Nullable Object... values) {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(query)) {
            bind(statement, values).execute();
            ResultSet rows = statement.getResultSet();
            while (statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
                rows.close();
                rows = statement.getResultSet();
            }
            return rowsOf(type, rows);
        } catch (SQLException | ReflectiveOperationException e) {
            throw new PersistenceException(e);
        }
    }

    public <T> Optional<T> first(Class<T> type, String query, @Nullable Object... values) {
        return list(type, query, values).stream().findFirst();
    }

    /** Returns the number of rows that it changed. */
    public int update(String command, @Nullable Object... values) {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(command)) {
            return bind(statement, values).executeUpdate();
        } catch (SQLException e) {
            throw new PersistenceException(e);
        }
    }

    private static <T> List<T> rowsOf(Class<T> type, ResultSet rows) throws SQLException, ReflectiveOperationException {
        try (rows) {
            List<T> list = new ArrayList<>();
            while (rows.next()) {
                list.add(type.isRecord() ? record(type, rows) : type.cast(column(type, rows, 1)));
            }
            return list;
        }
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Instant instant) {
                statement.setObject(i + 1, instant.atOffset(ZoneOffset.UTC));
            } else if (value instanceof String || value instanceof Enum) {
                // The one character that PostgreSQL refuses in text.
                statement.setString(i + 1, value.toString().replace('\0', '\uFFFD'));
            } else {
                statement.setObject(i + 1, value);
            }
        }
        return statement;
    }

    private static <T> T record(Class<T> type, ResultSet row) throws SQLException, ReflectiveOperationException {
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            values[i] = column(types[i], row, i + 1);
        }
        return type.getConstructor(types).newInstance(values);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static @Nullable Object column(Class<?> type, ResultSet row, int column) throws SQLException {
        if (row.getObject(column) == null) {
            return null;
        }
        if (type == Instant.class) {
            return row.getObject(column, OffsetDateTime.class).toInstant();
        }
        return type.isEnum()
                ? Enum.valueOf((Class) type, row.getString(column))
                : row.getObject(column, ClassUtils.primitiveToWrapper(type));
    }
}
