package org.sonotriage.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.delivery.DurableFiles;

/** A PostgreSQL of our own in one folder: on loopback, with a password, and syncing every commit. */
public final class EmbeddedPostgres implements Closeable {
    public static final String USER = "sonotriage";

    private final Path folder;
    private final Path programs;
    private final Path cluster;
    private final int port;

    private EmbeddedPostgres(Path folder, int port) throws IOException {
        this.folder = folder;
        this.programs = PostgresPrograms.unpackedIn(folder);
        this.cluster = folder.resolve("cluster");
        this.port = port;
    }

    /** The caller must be the only user of the folder. */
    public static EmbeddedPostgres start(Path folder) throws IOException {
        var postgres = new EmbeddedPostgres(Files.createDirectories(folder).toAbsolutePath(), freePort());
        if (!Files.exists(postgres.cluster)) {
            postgres.create();
        }
        // It outlives a service that was killed.
        postgres.close();
        postgres.run(
                "pg_ctl",
                "start",
                "--pgdata",
                postgres.cluster,
                "--log",
                postgres.folder.resolve("postgres.log"),
                "--timeout",
                600,
                "--options",
                "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=on -c synchronous_commit=on -c port="
                        + postgres.port);
        return postgres;
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    public String password() throws IOException {
        return Files.readString(folder.resolve("password"));
    }

    @Override
    public void close() throws IOException {
        Path pidFile = cluster.resolve("postmaster.pid");
        if (Files.exists(pidFile)) {
            // After a reboot its number may be another program's, which pg_ctl would signal.
            boolean ours = Files.readAllLines(pidFile).stream()
                    .limit(1)
                    .filter(pid -> pid.matches("[0-9]+"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                    .anyMatch(process -> process.info().command().orElse("").endsWith("/postgres"));
            if (ours) {
                run("pg_ctl", "stop", "--pgdata", cluster, "--mode", "fast");
            }
            Files.deleteIfExists(pidFile);
        }
    }

    private void create() throws IOException {
        Path partial = folder.resolve("cluster.partial");
        if (Files.exists(partial)) {
            PathUtils.deleteDirectory(partial);
        }
        DurableFiles.write(
                folder.resolve("password"),
                new ByteArrayInputStream(UUID.randomUUID().toString().getBytes(UTF_8)));
        run(
                "initdb",
                "--pgdata",
                partial,
                "--username",
                USER,
                "--pwfile",
                folder.resolve("password"),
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

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
