package org.sonotriage.testing;

import static org.junit.jupiter.api.Assertions.fail;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Assumptions;

/** Outside programs. A test that needs a missing one is skipped, except where they have all been installed. */
public final class Peers {
    private static final Path INSTALLED = Path.of(".peers").toAbsolutePath();

    private Peers() {}

    public static String program(String name) {
        return Arrays.stream((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .map(Path::toString)
                .orElseGet(() -> missing(name));
    }

    public static String file(String path) {
        return Files.exists(Path.of(path)) ? path : missing(path);
    }

    /** Some systems have the program and forbid its use. */
    public static String unshare() {
        String unshare = program("unshare");
        return Run.of(unshare, "--map-root-user", "--mount", "true").finish().exitCode() == 0
                ? unshare
                : missing("support for user namespaces");
    }

    public static String python() {
        return file(INSTALLED.resolve("python/bin/python").toString());
    }

    public static Path ohif() {
        return Path.of(file(INSTALLED.resolve("ohif/package/dist").toString()));
    }

    /** Runs a script from src/test/python. */
    public static Run script(String name, Object... arguments) {
        return Run.of(python(), "src/test/python/" + name + ".py")
                .with(arguments)
                .env("PYTHONPATH", "models/training:models/peer")
                .finish()
                .succeeded();
    }

    /** Skips the test, or fails it where everything must be there. */
    static String unavailable(String reason) {
        if (System.getenv("REQUIRE_PEERS") != null) {
            return fail(reason);
        }
        System.out.println("SKIPPED: " + reason);
        return Assumptions.abort(reason);
    }

    private static String missing(String what) {
        return unavailable(what + " is not installed (.ci/install-peers installs it)");
    }
}
