package org.sonotriage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.sonotriage.dicom.net.Ports;

/** Another process, with its output kept. */
public final class Run implements AutoCloseable {
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 120));

    private final ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
    private Process process;
    private Path log;

    public static Run of(Object... command) {
        return new Run().with(command);
    }

    public static Run sonotriage(Object... arguments) {
        return of(Path.of("sonotriage").toAbsolutePath()).with(arguments);
    }

    /** Apart from those of {@link Ports#free}, so that a service's database cannot take the port meant for its pages. */
    public static int freePort() {
        return Ports.freeBetween(10_000, Ports.LOWEST).orElseThrow();
    }

    public Run with(Object... arguments) {
        Arrays.stream(arguments).forEach(argument -> builder.command().add(argument.toString()));
        return this;
    }

    public Run env(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    public Run in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    public Run start() {
        try {
            log = Files.createTempFile(
                    Files.createDirectories(Path.of("target/process-logs")),
                    Path.of(builder.command().get(0)).getFileName() + "-",
                    ".log");
            process = builder.redirectOutput(log.toFile()).start();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Run finish() {
        start().process.onExit().completeOnTimeout(process, 8, TimeUnit.MINUTES).join();
        boolean hung = process.isAlive();
        kill();
        assertThat(hung).as("%s hung: %s", builder.command(), output()).isFalse();
        return this;
    }

    public Run succeeded() {
        assertThat(exitCode()).as("%s: %s", builder.command(), output()).isZero();
        return this;
    }

    /** As every mistake must be: in one line, with no stack trace. */
    public void refused(String... cause) {
        assertThat(exitCode()).as(output()).isNotZero();
        assertThat(output())
                .hasLineCount(1)
                .startsWith("sonotriage: ")
                .contains(cause)
                .doesNotContain("Exception");
    }

    public Run awaitOutput(String text) {
        await().atMost(PATIENCE).until(() -> output().contains(text) || !process.isAlive());
        assertThat(output()).contains(text);
        return this;
    }

    public long pid() {
        return process.pid();
    }

    public long peakMegabytes() throws IOException {
        return megabytes("VmHWM");
    }

    public long residentMegabytes() throws IOException {
        return megabytes("VmRSS");
    }

    private long megabytes(String field) throws IOException {
        String status = Files.readString(Path.of("/proc/" + pid() + "/status"));
        return Long.parseLong(status.replaceAll("(?s).*" + field + ":\\s+(\\d+) kB.*", "$1")) / 1024;
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public int exitCode() {
        return process.exitValue();
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }
}
