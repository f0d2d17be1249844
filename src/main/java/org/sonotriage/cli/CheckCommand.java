package org.sonotriage.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.sonotriage.analysis.LesionFinder;
import org.sonotriage.delivery.FolderDestination;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Pack;
import org.sonotriage.scan.Pane;
import org.sonotriage.web.WebSetup;
import org.sonotriage.workflow.Admission;
import org.sonotriage.workflow.DataFolder;
import org.sonotriage.workflow.KnownCaller;
import org.sonotriage.workflow.Route;
import org.sonotriage.workflow.Routes;
import org.sonotriage.workflow.Settings;
import org.sonotriage.workflow.Spool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = {
            "Test the settings, the pack, the database and each destination, and say what to mend.",
            "It takes the options of serve, sends no result, and may run beside the service."
        })
final class CheckCommand implements Callable<Integer> {
    @Mixin
    SettingOptions options = new SettingOptions();

    private int failures;

    @Override
    public Integer call() throws IOException {
        Configuration configuration = options.load();
        Settings settings = configuration.settings();
        check("callers", () -> callers(configuration));
        check("pages", () -> {
            WebSetup.quarkusProperties(settings);
            return Service.worklistAddress(settings);
        });
        check("pack", () -> pack(configuration));
        check("data folder", () -> dataFolder(settings));
        check(
                "database",
                () -> configuration.withDatabase(database -> {
                    database.verify();
                    return configuration.database().isPresent() ? database.toString() : "embedded";
                }));
        List<Route> routes = new ArrayList<>();
        check("destinations", () -> {
            routes.addAll(Routes.of(settings, Service.CLOCK));
            return routes.size() + (settings.shadow() ? ", and in shadow mode no result is sent" : "");
        });
        for (Route route : routes) {
            check("destination " + route.name(), () -> {
                route.destination().test();
                return route.destination().toString();
            });
        }
        return failures == 0 ? 0 : Main.fail(failures + " of the checks failed", 1);
    }

    private void check(String what, Callable<String> test) {
        try {
            System.out.println("ok      " + what + ": " + test.call());
        } catch (Exception e) {
            failures++;
            System.out.println("FAILED  " + what + ": " + Terminal.oneLine(Main.explain(e)));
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

    /** A simulated scan goes through every network. */
    private static String pack(Configuration configuration) throws IOException {
        try (Pack pack = configuration.openPack()) {
            Picture scan = new Phantom(Phantom.Kind.IRREGULAR_MASS, 1).scan();
            var unused = new LesionFinder(pack).find(new Pane(scan.bounds(), scan, 1));
            return pack.manifest().name() + " " + pack.manifest().version() + " runs on " + pack.device();
        }
    }

    private static String dataFolder(Settings settings) throws IOException {
        DataFolder.open(settings.data()).close();
        Spool spool = Spool.of(settings);
        new FolderDestination(spool.folder()).test();
        if (spool.obstacle().isPresent()) {
            throw new IOException(spool.obstacle().get() + ". Make room, or shorten keep-images");
        }
        return settings.data().toAbsolutePath().normalize().toString();
    }
}
