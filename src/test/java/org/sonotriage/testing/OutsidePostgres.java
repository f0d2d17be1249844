package org.sonotriage.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** The system's PostgreSQL, on loopback, as a hospital's database team would run it. */
public final class OutsidePostgres implements AutoCloseable {
    private static final String PROGRAMS = "/usr/lib/postgresql/15/bin/";
    private static final String USER = "sonotriage";

    private final Path cluster;
    private final int port = Run.freePort();
    private final String password = UUID.randomUUID().toString();

    public OutsidePostgres(Path folder) throws IOException {
        cluster = Files.createDirectories(folder).resolve("cluster");
        run(
                "initdb",
                "--pgdata",
                cluster,
                "--username",
                USER,
                "--auth",
                "scram-sha-256",
                "--encoding",
                "UTF8",
                "--no-sync",
                "--pwfile",
                Files.writeString(folder.resolve("password"), password));
        start();
    }

    public void start() {
        run(
                "pg_ctl",
                "start",
                "--pgdata",
                cluster,
                "--log",
                cluster.resolve("log"),
                "--options",
                "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c port=" + port);
    }

    /** Without a clean shutdown. */
    public void crash() {
        run("pg_ctl", "stop", "--pgdata", cluster, "--mode", "immediate");
    }

    public Run use(String database, Run command) {
        return command.env("QUARKUS_DATASOURCE_JDBC_URL", "jdbc:postgresql://127.0.0.1:" + port + "/" + database)
                .env("QUARKUS_DATASOURCE_USERNAME", USER)
                .env("QUARKUS_DATASOURCE_PASSWORD", password);
    }

    /** As nobody in a user namespace, because PostgreSQL refuses root. */
    public void run(String program, Object... arguments) {
        Run.of(Peers.unshare(), "--user", Peers.file(PROGRAMS + program))
                .with(arguments)
                .env("PGHOST", "127.0.0.1")
                .env("PGPORT", String.valueOf(port))
                .env("PGUSER", USER)
                .env("PGPASSWORD", password)
                .in(cluster.getParent())
                .finish()
                .succeeded();
    }

    @Override
    public void close() {
        if (Files.exists(cluster.resolve("postmaster.pid"))) {
            crash();
        }
    }
}
