package org.sonotriage.workflow;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.inference.Device;
import org.sonotriage.report.ResultKind;

/** The service's settings. docs/settings.md explains each one. */
@ConfigMapping(prefix = "sonotriage")
public interface Settings {
    @WithDefault("data")
    Path data();

    @WithDefault("11112")
    int dicomPort();

    @WithDefault("8080")
    int httpPort();

    @WithDefault("3m")
    Duration quietPeriod();

    @WithDefault("false")
    boolean shadow();

    Optional<Path> pack();

    @WithDefault("auto")
    Device device();

    Optional<Peer> pacs();

    @WithDefault(ResultKind.DEFAULTS)
    Set<ResultKind> results();

    Map<String, FurtherDestination> destinations();

    Optional<List<KnownCaller>> callers();

    Optional<List<KnownCaller>> breastOnlyCallers();

    /** Exactly one of a PACS and a folder. */
    interface FurtherDestination {
        Optional<Peer> pacs();

        Optional<Path> folder();

        @WithDefault(ResultKind.DEFAULTS)
        Set<ResultKind> results();
    }
}
