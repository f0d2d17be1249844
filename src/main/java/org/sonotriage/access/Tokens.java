package org.sonotriage.access;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.sql.Sql;

/** How programs log in. */
@ApplicationScoped
public class Tokens {
    /** Lets a scanner for leaked secrets tell it from other noise. */
    private static final String PREFIX = "sonotriage_";

    /** One token, without its secret. */
    public record Token(
            String name,
            Role role,
            Instant createdAt,
            @Nullable Instant usedAt) {}

    private final Sql sql;
    private final Audit audit;

    Tokens(Sql sql, Audit audit) {
        this.sql = sql;
        this.audit = audit;
    }

    public List<Token> all() {
        return sql.list(Token.class, "select name, role, created_at, used_at from token order by name");
    }

    /** Returns the secret, which is not kept. */
    @Transactional
    public String issue(String typedName, Role role) {
        String name = Names.checked(typedName);
        String secret = PREFIX + Secrets.key();
        String insert = "insert into token (name, role, hash) values (?, ?, ?) on conflict do nothing";
        if (sql.update(insert, name, role, Secrets.hash(secret)) == 0) {
            throw new Mistake("There is a token " + name + " already.");
        }
        audit.record(Event.ISSUED_TOKEN, name, role.name());
        return secret;
    }

    @Transactional
    public void revoke(String name) {
        if (sql.update("delete from token where name = ?", name) == 0) {
            throw new Mistake("There is no token of that name.");
        }
        audit.record(Event.REVOKED_TOKEN, name, "");
    }

    public Optional<Visitor> find(String secret) {
        String hash = Secrets.hash(secret);
        return sql.first(Visitor.class, """
                with used as (update token set used_at = now()
                              where hash = ? and (used_at is null or used_at < now() - interval '1 minute'))
                select ? || name, role from token where hash = ?""", hash, Visitor.TOKEN, hash);
    }
}
