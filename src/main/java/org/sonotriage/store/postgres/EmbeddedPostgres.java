package org.sonotriage.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.sonotriage.delivery.DurableFiles;
import org.sonotriage.dicom.net.Ports;
import org.sonotriage.sql.Database;

/** A PostgreSQL of our own in one folder: on loopback, with a password, syncing every commit, and restarted if it dies. */
public final class EmbeddedPostgres implements Closeable {
    private static final Logger LOG = Logger.getLogger(EmbeddedPostgres.class);
    private static final String USER = "sonotriage";
    private static final int PORT_LINE = 3;

    private final Path folder;
    private final Path programs;
    private final Path cluster;
    private final int port;
    private final ScheduledExecutorService keeper = Executors.newSingleThreadScheduledExecutor();
    private boolean mourned;

    private EmbeddedPostgres(Path folder, int port) throws IOException {
        this.folder = folder;
        this.programs = PostgresPrograms.unpackedIn(folder);
        this.cluster = folder.resolve("cluster");
        this.port = port;
    }

    /** The caller must be the only user of the folder. */
    public static EmbeddedPostgres start(Path folder) throws IOException {
        var postgres = new EmbeddedPostgres(Files.createDirectories(folder).toAbsolutePath(), Ports.free());
        if (!Files.exists(postgres.cluster)) {
            postgres.create();
        }
        // It outlives a service that was killed.
        postgres.stop();
        postgres.launch();
        var _ = postgres.keeper.scheduleWithFixedDelay(postgres::revive, 1, 1, TimeUnit.SECONDS);
        return postgres;
    }

    /** The one that another process runs in this folder, if there is one. */
    public static Optional<Database> runningIn(Path folder) throws IOException {
        List<String> lines = pidFileOfRunning(folder.resolve("cluster"));
        return lines.size() > PORT_LINE
                ? Optional.of(databaseIn(folder, Integer.parseInt(lines.get(PORT_LINE))))
                : Optional.empty();
    }

    public Database database() throws IOException {
        return databaseIn(folder, port);
    }

    @Override
    public synchronized void close() throws IOException {
        keeper.shutdown();
        stop();
    }

    private static Database databaseIn(Path folder, int port) throws IOException {
        return new Database(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                USER,
                Files.readString(folder.resolve("password")));
    }

    /** Empty unless it is running from this cluster: after a reboot, or in a copy, the number is another process's. */
    private static List<String> pidFileOfRunning(Path cluster) throws IOException {
        List<String> lines;
        try {
            lines = Files.readAllLines(cluster.resolve("postmaster.pid"));
        } catch (NoSuchFileException e) {
            return List.of();
        }
        boolean ours = lines.size() > 1
                && lines.getFirst().matches("[0-9]+")
                && Files.exists(Path.of(lines.get(1)))
                && Files.isSameFile(Path.of(lines.get(1)), cluster)
                && ProcessHandle.of(Long.parseLong(lines.getFirst()))
                        .flatMap(process -> process.info().command())
                        .filter(command -> command.endsWith("/postgres"))
                        .isPresent();
        return ours ? lines : List.of();
    }

    private synchronized void revive() {
        try {
            if (!keeper.isShutdown() && pidFileOfRunning(cluster).isEmpty()) {
                stop();
                launch();
                mourned = false;
                LOG.warn("The embedded database had stopped, and runs again");
            }
        } catch (IOException e) {
            if (!mourned) {
                LOG.errorf("The embedded database has stopped, and will be tried every second: %s", e.getMessage());
            }
            mourned = true;
        }
    }

    private void launch() throws IOException {
        // The log must not quote a failed row, which holds a patient's name. The write-ahead log must fit the disk's
        // reserve.
        run(
                "pg_ctl",
                "start",
                "--pgdata",
                cluster,
                "--log",
                folder.resolve("postgres.log"),
                "--timeout",
                600,
                "--options",
                "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=on -c synchronous_commit=on"
                        + " -c log_error_verbosity=terse -c log_checkpoints=off -c max_wal_size=256MB -c port=" + port);
    }

    private void stop() throws IOException {
        if (!pidFileOfRunning(cluster).isEmpty()) {
            run("pg_ctl", "stop", "--pgdata", cluster, "--mode", "fast");
        }
        Files.deleteIfExists(cluster.resolve("postmaster.pid"));
    }

    /** Each attempt has a folder of its own: one whose service was killed may still be writing. */
    private void create() throws IOException {
        Path partial = Files.createTempDirectory(folder, "cluster.partial");
        Path password = folder.resolve("password");
        DurableFiles.write(
                password, new ByteArrayInputStream(UUID.randomUUID().toString().getBytes(UTF_8)));
        run(
                "initdb",
                "--pgdata",
                partial,
                "--username",
                USER,
                "--pwfile",
                password,
                "--auth",
                "scram-sha-256",
                "--encoding",
                "UTF8",
                "--locale",
                "C");
        DurableFiles.rename(partial, cluster);
    }

    private void run(String program, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            // PostgreSQL refuses to run as root. In a user namespace of its own, it is nobody.
            command.addAll(List.of("unshare", "--user"));
        }
        command.add(programs.resolve("bin").resolve(program).toString());
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("the embedded database in " + folder + " failed (see postgres.log there): "
                    + output.strip().replaceAll("\\s+", " "));
        }
    }
}
