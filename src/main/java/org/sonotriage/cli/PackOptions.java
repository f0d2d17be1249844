package org.sonotriage.cli;

import java.nio.file.Path;
import org.sonotriage.inference.Device;
import picocli.CommandLine.Option;

/** Which networks run, and where. */
final class PackOptions {
    /** The launcher says where the installation is. */
    static final Path HOME = Path.of(System.getProperty("app.home", "")).toAbsolutePath();

    static final Path MODELS = HOME.resolve("models");
    static final Path DEFAULT_PACK = MODELS.resolve("default");
    static final Path RECIPES = MODELS.resolve("recipes");
    static final String DEVICES = "auto|cpu|cuda[:N]";

    @Option(names = "--pack", paramLabel = "DIR", description = "The model pack. Default: the shipped one.")
    Path pack = DEFAULT_PACK;

    @Option(names = "--device", paramLabel = DEVICES, description = "Where the networks run. Default: auto.")
    Device device = Device.AUTO;
}
