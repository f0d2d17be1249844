package org.sonotriage.cli.common;

import java.io.IOException;
import java.util.Optional;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import picocli.CommandLine.Option;

/** A site's own thresholds, in place of the pack's. */
public final class ThresholdOptions {
    @Option(
            names = "--medium-threshold",
            paramLabel = "SCORE",
            description = "The score, between 0 and 1, from which an image is MEDIUM. Default: the pack's.")
    Optional<Double> medium = Optional.empty();

    @Option(
            names = "--high-threshold",
            paramLabel = "SCORE",
            description = "The score, between 0 and 1, from which a study is HIGH. Default: the pack's.")
    Optional<Double> high = Optional.empty();

    @Option(
            names = "--high-percent",
            paramLabel = "N",
            description = "In place of --high-threshold: make about N of 100 studies HIGH, from 1 to 50.")
    Optional<Integer> highPercent = Optional.empty();

    public Pack open(PackOptions networks) throws IOException {
        return Pack.open(
                networks.pack, PackManifest.read(networks.pack).movedTo(medium, high, highPercent), networks.device);
    }
}
