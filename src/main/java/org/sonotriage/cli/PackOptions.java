package org.sonotriage.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import picocli.CommandLine.Option;

/** Which networks run, and where. */
final class PackOptions {
    /** The launcher says where the installation is. */
    static final Path MODELS =
            Path.of(System.getProperty("app.home", ""), "models").toAbsolutePath();

    static final Path DEFAULT_PACK = MODELS.resolve("default");
    static final String DEVICES = "auto|cpu|cuda[:N]";

    @Option(names = "--pack", paramLabel = "DIR", description = "The model pack. Default: the shipped one.")
    Path pack = DEFAULT_PACK;

    @Option(names = "--device", paramLabel = DEVICES, description = "Where the networks run. Default: auto.")
    Device device = Device.AUTO;

    Pack open() throws IOException {
        return Pack.open(pack, device);
    }
}
