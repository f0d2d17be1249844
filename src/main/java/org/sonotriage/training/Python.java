package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.Mistake;

/** The Python of a folder under models/, set up on first use. */
public record Python(Path toolkit, String interpreter) {
    public static Python setUp(Path toolkit, Path work, Consumer<String> say) throws IOException {
        String given = System.getenv("SONOTRIAGE_PYTHON");
        if (given != null) {
            return new Python(toolkit, given);
        }
        Path requirements = toolkit.resolve("requirements.txt");
        Path environment = work.resolve("python-"
                + DigestUtils.sha256Hex(Files.readAllBytes(requirements)).substring(0, 12));
        var python = new Python(toolkit, environment.resolve("bin/python").toString());
        Path ready = environment.resolve("ready");
        if (!Files.exists(ready)) {
            say.accept("Installing PyTorch into " + environment + ", once. It takes about 6 GB.");
            String needs = "this needs Python 3.14 or newer with venv and pip, as python3 on the PATH";
            new Python(toolkit, "python3").run(needs, "-m", "venv", "--clear", environment.toString());
            python.run(needs, "-m", "pip", "install", "--quiet", "--requirement", requirements.toString());
            Files.createFile(ready);
        }
        return python;
    }

    public ProcessBuilder command(List<String> arguments) {
        var builder = new ProcessBuilder(interpreter);
        builder.command().addAll(arguments);
        builder.environment()
                .putAll(Map.of(
                        "PYTHONPATH", toolkit.toString(),
                        "PYTHONDONTWRITEBYTECODE", "1",
                        "HF_HUB_DISABLE_TELEMETRY", "1",
                        // glibc otherwise hands each large tensor back to the system and faults it in again.
                        "MALLOC_MMAP_THRESHOLD_", "1000000000",
                        "MALLOC_TRIM_THRESHOLD_", "4000000000"));
        return builder;
    }

    void run(String onFailure, String... arguments) throws IOException {
        run(command(List.of(arguments)), onFailure);
    }

    /** With its share of the cores, as one of several that run at once. */
    void runAmong(int jobs, String onFailure, String... arguments) throws IOException {
        ProcessBuilder command = command(List.of(arguments));
        int share = Math.max(1, Runtime.getRuntime().availableProcessors() / jobs);
        command.environment().putIfAbsent("OMP_NUM_THREADS", String.valueOf(share));
        run(command, onFailure);
    }

    private void run(ProcessBuilder command, String onFailure) throws IOException {
        Process process;
        try {
            process = command.inheritIO().start();
        } catch (IOException e) {
            throw new Mistake("cannot run " + interpreter + ": " + onFailure, e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(onFailure);
        }
    }
}
