package org.sonotriage.cli.common;

import java.nio.file.Path;
import org.sonotriage.config.Configuration;
import org.sonotriage.inference.Device;
import picocli.CommandLine.Option;

/** Which networks run, and where. */
public final class PackOptions {
    public static final Path MODELS = Configuration.HOME.resolve("models");
    public static final Path RECIPES = MODELS.resolve("recipes");
    public static final String DEVICES = "auto|cpu|cuda[:N]";

    @Option(names = "--pack", paramLabel = "DIR", description = "The model pack. Default: the shipped one.")
    public Path pack = Configuration.DEFAULT_PACK;

    @Option(names = "--device", paramLabel = DEVICES, description = "Where the networks run. Default: auto.")
    public Device device = Device.AUTO;
}
