package org.sonotriage.access;

import io.quarkus.elytron.security.common.BcryptUtil;
import io.quarkus.logging.Log;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.sonotriage.config.Configuration;
import org.sonotriage.sql.Sql;

/** Gives an empty database its administrator. */
@ApplicationScoped
public class FirstUser {
    public static final String NAME = "admin";

    private final Sql sql;
    private final Optional<String> chosenPassword;
    private final Path file;

    FirstUser(Sql sql, Configuration configuration) {
        this.sql = sql;
        this.chosenPassword = configuration.settings().adminPassword();
        this.file = configuration.firstPasswordFile();
    }

    /** Of replicas that start at once, only the one whose row goes in writes the file, and before it commits. */
    @Transactional(rollbackOn = IOException.class)
    void create(@Observes StartupEvent start) throws IOException {
        if (sql.first(String.class, "select name from account limit 1").isPresent()) {
            return;
        }
        String password = chosenPassword.orElseGet(Secrets::password);
        int created = sql.update("""
                insert into account (name, role, password_hash)
                select ?, ?, ? where not exists (select from account) on conflict do nothing
                """, NAME, Role.ADMINISTRATOR, BcryptUtil.bcryptHash(password));
        if (created == 1 && chosenPassword.isEmpty()) {
            Files.deleteIfExists(file);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.writeString(file, password + "\n");
            Log.infof("Log in as %s. The password is in %s: change it, then delete that file.", NAME, file);
        }
    }
}
