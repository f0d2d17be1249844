package org.sonotriage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program under measurement, in a process of its own. */
record Contender(String name, Process process, Path log) implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    static Contender start(String name, ProcessBuilder command, Path folder) throws IOException {
        Path log = folder.resolve(name + ".log");
        var contender = new Contender(
                name,
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start(),
                log);
        Runtime.getRuntime().addShutdownHook(new Thread(contender::close));
        return contender;
    }

    void awaitOutput(String text) throws IOException, InterruptedException {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); !output().contains(text); Thread.sleep(50)) {
            if (!process.isAlive() || System.nanoTime() > deadline) {
                throw failure("did not start");
            }
        }
    }

    void awaitSuccess() throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw failure("failed");
        }
    }

    /** Gives up as soon as the process ends. */
    long timeOf(CompletableFuture<Long> result) throws IOException {
        CompletableFuture.anyOf(result, process.onExit())
                .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (!result.isDone()) {
            throw failure("sent no report");
        }
        return result.join();
    }

    /** Its children are listed first: once it has gone, they are nobody's. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        process.onExit().join();
        children.forEach(ProcessHandle::destroy);
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    private IOException failure(String what) throws IOException {
        return new IOException(name + " " + what + ": " + output().lines().reduce("", (earlier, last) -> last));
    }
}
