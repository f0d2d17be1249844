package org.sonotriage.cli.common;

import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine.Option;

/** Where long work keeps its files. */
public final class WorkOption {
    @Option(
            names = "--work",
            paramLabel = "DIR",
            description = "For Python and the files of the work. Default: ${DEFAULT-VALUE}.")
    public Path folder = Path.of(
            Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache"),
            "sonotriage");

    public Path folder() {
        return folder.toAbsolutePath();
    }
}
