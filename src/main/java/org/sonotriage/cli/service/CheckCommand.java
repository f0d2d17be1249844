package org.sonotriage.cli.service;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.bench.SelfTest;
import org.sonotriage.cli.common.Failures;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.config.Admission;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Hl7Port;
import org.sonotriage.config.KnownCaller;
import org.sonotriage.config.Pulling;
import org.sonotriage.config.Route;
import org.sonotriage.config.Routes;
import org.sonotriage.config.Settings;
import org.sonotriage.config.WebSettings;
import org.sonotriage.delivery.FolderDestination;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.scan.Pane;
import org.sonotriage.source.Connection;
import org.sonotriage.store.files.DataFolder;
import org.sonotriage.store.files.Spool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = {
            "Test the settings, the pack, the database, the source and each destination, and say what to mend.",
            "It takes the options of serve, sends no result, and may run beside the service."
        })
public final class CheckCommand implements Callable<Integer> {
    @Mixin
    SettingOptions options = new SettingOptions();

    private int failures;

    @Override
    public Integer call() throws IOException {
        Configuration configuration = options.load();
        Settings settings = configuration.settings();
        check("callers", () -> callers(configuration));
        if (settings.hl7Port().isPresent()) {
            check("HL7 port", () -> hl7Port(configuration.hl7Port().orElseThrow()));
        }
        check("pages", () -> {
            WebSettings.forQuarkus(settings);
            return WebSettings.address(settings);
        });
        check("pack", () -> pack(configuration));
        check("data folder", () -> dataFolder(settings));
        check(
                "database",
                () -> Launch.withDatabase(configuration, database -> {
                    database.verify();
                    return configuration.database().isPresent() ? database.toString() : "embedded";
                }));
        if (settings.source().address().isPresent()) {
            check("source", () -> source(settings));
        }
        List<Route> routes = new ArrayList<>();
        check("destinations", () -> {
            routes.addAll(Routes.of(settings, Parts.CLOCK).all());
            return routes.size() + (settings.shadow() ? ", and in shadow mode no result is sent" : "");
        });
        for (Route route : routes) {
            check("destination " + route.name(), () -> {
                route.destination().test();
                return route.destination().toString();
            });
        }
        return failures == 0 ? 0 : Failures.fail(failures + " of the checks failed", 1);
    }

    private void check(String what, Callable<String> test) {
        try {
            System.out.println("ok      " + what + ": " + test.call());
        } catch (Exception e) {
            failures++;
            System.out.println("FAILED  " + what + ": " + Terminal.oneLine(Failures.explain(e)));
        }
    }

    private static String callers(Configuration configuration) throws IOException {
        String security = configuration.dicomOptions().tls() == null ? "without TLS" : "with TLS";
        List<KnownCaller> listed = Admission.of(configuration.settings()).listed();
        for (KnownCaller caller : listed) {
            caller.requireResolvable();
        }
        return (listed.isEmpty() ? "this machine only, until sonotriage.callers is set" : listed.size() + " listed")
                + ", " + security;
    }

    private static String source(Settings settings) throws IOException {
        Connection connection = Pulling.connectionIn(settings).orElseThrow();
        connection.test();
        return connection + (Pulling.polls(settings) ? "" : ", not polled");
    }

    private static String hl7Port(Hl7Port port) {
        port.callers().forEach(caller -> caller.requireResolvable(caller.name()));
        return port.number() + ", for " + port.whoMayCall();
    }

    /** A simulated scan goes through every network. */
    private static String pack(Configuration configuration) throws IOException {
        try (Pack pack = configuration.openPack()) {
            Picture scan = new Phantom(Phantom.Kind.IRREGULAR_MASS, 1).scan();
            var _ = new CandidateFinder(pack).find(new Pane(scan.bounds(), scan, 1));
            String runs = pack.manifest().title() + " runs on " + pack.device();
            return pack.device().kind() == Device.Kind.CPU ? runs : runs + ", " + againstTheCpu(pack, configuration);
        }
    }

    private static String againstTheCpu(Pack pack, Configuration configuration) throws IOException {
        try (Pack onCpu = Pack.open(configuration.packFolder(), pack.manifest(), Device.CPU)) {
            SelfTest test = SelfTest.of(pack, onCpu);
            Mistake.unless(
                    test.agrees(), pack.device() + " disagrees with the CPU, so use --device cpu: " + test.summary());
            return "and agrees with the CPU: " + test.summary();
        }
    }

    private static String dataFolder(Settings settings) throws IOException {
        DataFolder.open(settings.data()).close();
        Spool spool = Spool.of(settings);
        new FolderDestination(spool.folder()).test();
        if (spool.obstacle().isPresent()) {
            throw new Mistake(spool.obstacle().get() + ". Make room, or shorten keep-images");
        }
        return settings.data().toAbsolutePath().normalize().toString();
    }
}
