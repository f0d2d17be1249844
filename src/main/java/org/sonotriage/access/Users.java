package org.sonotriage.access;

import io.quarkus.elytron.security.common.BcryptUtil;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.sonotriage.Mistake;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.config.PasswordRule;
import org.sonotriage.sql.Database;
import org.sonotriage.sql.Sql;

/** The people who log in with a password. */
@ApplicationScoped
public class Users {
    /** Whoever knew the old password is logged out. */
    private static final String SET_PASSWORD = """
            with changed as (update account set password_hash = ? where name = ? returning name),
                 ended as (delete from session where account in (select name from changed))
            """;

    /** Checked in place of an unknown user's, so that the time taken does not tell who exists. */
    private static final String NOBODYS_HASH = BcryptUtil.bcryptHash(Secrets.password());

    /** One user. */
    public record User(String name, Role role, Instant createdAt) {}

    /** What a login is checked against. */
    public record Account(Role role, String passwordHash) {}

    private final Sql sql;
    private final Audit audit;
    private final Guesses guesses;

    Users(Sql sql, Audit audit, Guesses guesses) {
        this.sql = sql;
        this.audit = audit;
        this.guesses = guesses;
    }

    /** For the command line, when nobody can log in. Returns the new password. */
    public static String resetPassword(Database database, String name) {
        String password = Secrets.password();
        try (Connection connection = database.connect();
                PreparedStatement reset = connection.prepareStatement(SET_PASSWORD + """
                insert into audit (who, address, event, subject, detail)
                select 'command line', '', 'RESET_PASSWORD', name, '' from changed""")) {
            reset.setString(1, BcryptUtil.bcryptHash(password));
            reset.setString(2, Names.folded(name));
            if (reset.executeUpdate() == 0) {
                throw noSuch(name);
            }
        } catch (SQLException e) {
            throw new Mistake(
                    "the password was not changed. Has the service run with these settings? " + e.getMessage(), e);
        }
        return password;
    }

    public List<User> all() {
        return sql.list(User.class, "select name, role, created_at from account order by name");
    }

    /** The user, if that is their password. */
    public Visitor verify(String typedName, String password) {
        String name = Names.folded(typedName);
        Optional<Account> account =
                sql.first(Account.class, "select role, password_hash from account where name = ?", name);
        // An unknown name is often a password in the wrong field.
        String who = account.isPresent() ? name : "unknown name";
        if (!guesses.allow(name, audit.address())) {
            audit.recordOnceFor(who, audit.address(), Event.LOGIN_BLOCKED, "");
            throw new Mistake("Too many wrong passwords. Try again in five minutes.");
        }
        if (!BcryptUtil.matches(password, account.map(Account::passwordHash).orElse(NOBODYS_HASH))) {
            audit.recordFor(who, Event.LOGIN_FAILED, "", "");
            throw new Mistake("The name or the password is wrong.");
        }
        guesses.forget(name, audit.address());
        return new Visitor(name, account.orElseThrow().role());
    }

    /** Returns the new user's password. */
    @Transactional
    public String add(String typedName, Role role) {
        String name = Names.checked(typedName);
        String password = Secrets.password();
        String insert = "insert into account (name, role, password_hash) values (?, ?, ?) on conflict do nothing";
        if (sql.update(insert, name, forPeople(role), BcryptUtil.bcryptHash(password)) == 0) {
            throw new Mistake("There is a user " + name + " already.");
        }
        audit.record(Event.ADDED_USER, name, role.name());
        return password;
    }

    @Transactional
    public void remove(String name) {
        change(name, "delete from account where name = ?", name);
        audit.record(Event.REMOVED_USER, name, "");
    }

    @Transactional
    public void changeRole(String name, Role role) {
        change(name, "update account set role = ? where name = ?", forPeople(role), name);
        audit.record(Event.CHANGED_ROLE, name, role.name());
    }

    /** Returns the new password. */
    @Transactional
    public String resetPassword(String name) {
        String password = Secrets.password();
        setPassword(name, password);
        audit.record(Event.RESET_PASSWORD, name, "");
        return password;
    }

    @Transactional
    public void changePassword(Visitor user, String password) {
        if (!PasswordRule.admits(password)) {
            throw new Mistake("A password has " + PasswordRule.IN_WORDS + ".");
        }
        setPassword(user.name(), password);
        audit.record(Event.CHANGED_PASSWORD, user.name(), "");
    }

    private void setPassword(String name, String password) {
        if (sql.list(String.class, SET_PASSWORD + "select name from changed", BcryptUtil.bcryptHash(password), name)
                .isEmpty()) {
            throw noSuch(name);
        }
    }

    private void change(String name, String command, Object... values) {
        // Or two administrators could remove each other.
        sql.update("lock table account in share row exclusive mode");
        if (sql.update(command, values) == 0) {
            throw noSuch(name);
        }
        if (all().stream().noneMatch(user -> user.role() == Role.ADMINISTRATOR)) {
            throw new Mistake("That would leave no administrator with a password.");
        }
    }

    private static Role forPeople(Role role) {
        if (role == Role.SENDER) {
            throw new Mistake("Only a token can be a sender.");
        }
        return role;
    }

    private static Mistake noSuch(String name) {
        return new Mistake("There is no user %.64s.".formatted(name));
    }
}
