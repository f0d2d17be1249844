package org.sonotriage.sql;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.sonotriage.Mistake;

/** Where a PostgreSQL is, and how to get in. */
public record Database(String url, String user, String password) {
    /** Outside the service's pool, and with a failure in one line. */
    public Connection connect() {
        try {
            DriverManager.setLoginTimeout(15);
            return DriverManager.getConnection(url, user, password);
        } catch (SQLException e) {
            throw new Mistake("cannot use the database: " + withoutPassword(String.valueOf(e.getMessage())), e);
        }
    }

    /** Refuses a database that would forget what it has confirmed. */
    public void verify() {
        try (Connection connection = connect();
                ResultSet answer = connection.createStatement().executeQuery("show fsync")) {
            if (!answer.next() || !answer.getString(1).equals("on")) {
                throw new Mistake("the database runs with fsync off, and would lose images in a power cut");
            }
        } catch (SQLException e) {
            throw new Mistake("cannot use the database: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return withoutPassword(url);
    }

    private static String withoutPassword(String text) {
        return text.replaceAll("password=[^&\\s]*", "password=...");
    }
}
