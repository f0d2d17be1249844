package org.sonotriage.testing.ward;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.sql.Database;
import org.sonotriage.store.postgres.EmbeddedPostgres;

/** A real PostgreSQL for the tests that run inside Quarkus. */
public final class TestDatabase implements QuarkusTestResourceLifecycleManager {
    private Path folder;
    private EmbeddedPostgres postgres;

    @Override
    public Map<String, String> start() {
        try {
            folder = Files.createTempDirectory("sonotriage-test-");
            postgres = EmbeddedPostgres.start(folder);
            Database database = postgres.database();
            return Map.of(
                    "quarkus.datasource.jdbc.url",
                    database.url(),
                    "quarkus.datasource.username",
                    database.user(),
                    "quarkus.datasource.password",
                    database.password(),
                    "quarkus.http.test-port",
                    "0",
                    "quarkus.log.console.level",
                    "ERROR");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop() {
        try {
            postgres.close();
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
