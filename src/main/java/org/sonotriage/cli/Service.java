package org.sonotriage.cli;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.inference.Pack;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.web.WebSetup;
import org.sonotriage.workflow.Admission;
import org.sonotriage.workflow.DataFolder;
import org.sonotriage.workflow.Database;
import org.sonotriage.workflow.EmbeddedPostgres;
import org.sonotriage.workflow.Route;
import org.sonotriage.workflow.Routes;
import org.sonotriage.workflow.Settings;
import org.sonotriage.workflow.Workflow;

/** Starts the service's parts and stops them in reverse. All that can be refused in one line comes before Quarkus. */
public final class Service implements QuarkusApplication {
    static final Clock CLOCK = Clock.system(ZoneId.systemDefault());

    /** Quarkus creates this class itself, so what it is to run is handed over here. */
    private static volatile @Nullable Callable<Integer> body;

    /** The service stops when this returns. */
    interface WhileRunning {
        void use(Workflow workflow, int dicomPort) throws IOException, InterruptedException;
    }

    @Override
    public int run(String... arguments) {
        try {
            return Objects.requireNonNull(body).call();
        } catch (Exception e) {
            return Main.fail(Main.explain(e), 1);
        }
    }

    static int run(Configuration configuration, WhileRunning whileRunning) throws IOException {
        Settings settings = configuration.settings();
        List<Route> routes = Routes.of(settings, CLOCK);
        WebSetup.quarkusProperties(settings).forEach(Service::tellQuarkus);
        // Not closed: a worker may still be inside a network when the process ends.
        Pack pack = configuration.openPack();

        try (DicomServer server =
                DicomServer.bind(Admission.of(settings).address(settings.dicomPort()), configuration.dicomOptions())) {
            requireFreeHttpPort(settings);
            body = () -> {
                // The workers finish their jobs while the senders who are under way get their answer.
                try (var workflow = new Workflow(settings, routes, new Analyser(pack), pack.device(), CLOCK);
                        server) {
                    server.start(workflow.storageService());
                    Beans.WORKFLOW.complete(workflow);
                    announce(workflow, server.port());
                    whileRunning.use(workflow, server.port());
                    workflow.askToStop();
                    return 0;
                }
            };
            return withDatabase(configuration);
        }
    }

    private static int withDatabase(Configuration configuration) throws IOException {
        try (DataFolder data = DataFolder.open(configuration.settings().data())) {
            if (configuration.database().isPresent()) {
                return runQuarkus(configuration.database().get());
            }
            try (var postgres = EmbeddedPostgres.start(data.claimDatabase())) {
                return runQuarkus(postgres.database());
            }
        }
    }

    private static int runQuarkus(Database database) throws IOException {
        database.verify();
        tellQuarkus("quarkus.datasource.jdbc.url", database.url());
        tellQuarkus("quarkus.datasource.username", database.user());
        tellQuarkus("quarkus.datasource.password", database.password());
        var exitCode = new AtomicInteger(1);
        Quarkus.run(Service.class, (code, failure) -> exitCode.set(code));
        return exitCode.get();
    }

    /** Quarkus would read a dollar as the start of an expression. */
    private static void tellQuarkus(String name, String value) {
        System.setProperty(name, value.replace("$", "\\$"));
    }

    private static void requireFreeHttpPort(Settings settings) throws IOException {
        try {
            new ServerSocket(settings.httpPort(), 1, InetAddress.getByName(settings.httpHost())).close();
        } catch (IOException e) {
            throw new IOException(
                    "cannot listen on HTTP port " + settings.httpPort() + " of " + settings.httpHost() + ": "
                            + e.getMessage(),
                    e);
        }
    }

    private static void announce(Workflow workflow, int dicomPort) {
        String results = workflow.settings().shadow()
                ? "Shadow mode: no result is sent"
                : workflow.routes().stream()
                        .map(route -> route.destination().toString())
                        .collect(Collectors.joining(" and ", "Results go to ", ""));
        Logger.getLogger(Service.class)
                .infof(
                        "Ready as %s on port %d, with pack %s %s on %s. %s. The worklist is at %s. %s",
                        Admission.AE_TITLE,
                        dicomPort,
                        workflow.pack().name(),
                        workflow.pack().version(),
                        workflow.device().description(),
                        results,
                        worklistAddress(workflow.settings()),
                        ResultsJson.NOTICE);
    }

    static String worklistAddress(Settings settings) {
        String scheme = settings.https() ? "https" : "http";
        String host = settings.httpHost().matches("0.0.0.0|::") ? "localhost" : settings.httpHost();
        return scheme + "://" + host + ":" + settings.httpPort() + "/";
    }
}
