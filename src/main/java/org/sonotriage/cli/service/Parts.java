package org.sonotriage.cli.service;

import io.quarkus.runtime.annotations.CommandLineArguments;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.cores.Cores;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Pulling;
import org.sonotriage.config.Routes;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.store.files.Spool;
import org.sonotriage.workflow.workers.Burst;

/** What the service is built from, given its settings. The container puts the rest together. */
@Singleton
final class Parts {
    static final Clock CLOCK = Clock.system(ZoneId.systemDefault());

    @Produces
    @Singleton
    Configuration configuration(@CommandLineArguments String[] arguments) throws IOException {
        return Configuration.of(List.of(arguments));
    }

    @Produces
    @Singleton
    Clock clock() {
        return CLOCK;
    }

    /** Never closed: a worker may still be inside a network when the process ends. */
    @Produces
    @Singleton
    Pack pack(Configuration configuration) throws IOException {
        return configuration.openPack();
    }

    @Produces
    @Singleton
    Device device(Pack pack) {
        return pack.device();
    }

    @Produces
    @Singleton
    Analyser analyser(Pack pack, Configuration configuration) {
        return new Analyser(pack).on(Cores.of(pack.device().lanes())).knowing(configuration.breastWords());
    }

    @Produces
    @Singleton
    PackManifest manifest(Analyser analyser) {
        return analyser.pack();
    }

    @Produces
    @Singleton
    Routes routes(Configuration configuration, Clock clock) throws IOException {
        return Routes.of(configuration.settings(), clock);
    }

    @Produces
    @Singleton
    Pulling pulling(Configuration configuration) throws IOException {
        return Pulling.of(configuration.settings());
    }

    @Produces
    @Singleton
    Spool spool(Configuration configuration) {
        return Spool.of(configuration.settings());
    }

    @Produces
    @Singleton
    Burst burst() {
        return new Burst(System::nanoTime);
    }
}
