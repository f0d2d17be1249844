package org.sonotriage.cli;

import org.sonotriage.web.WebSetup;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.cli.Configuration.Database;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.inference.Pack;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.workflow.Admission;
import org.sonotriage.workflow.DataFolder;
import org.sonotriage.workflow.EmbeddedPostgres;
import org.sonotriage.workflow.Route;
import org.sonotriage.workflow.Settings;
import org.sonotriage.workflow.Workflow;

/** Starts the service's parts and stops them in reverse. All that can be refused in one line comes before Quarkus. */
public final class Service implements QuarkusApplication {
    /** Quarkus creates this class itself, so what it is to run is handed over here. */
    private static volatile @Nullable Callable<Integer> body;

    /** The service stops when this returns. */
    interface WhileRunning {
        void use(Workflow workflow) throws IOException, InterruptedException;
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
        List<Route> routes = Route.allOf(settings);
        // Not closed: a worker may still be inside a network when the process ends.
        Pack pack = Pack.open(settings.pack().orElse(PackOptions.DEFAULT_PACK), settings.device());
        var stopped = new CompletableFuture<Boolean>();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() ->
                        stopped.completeOnTimeout(false, 60, TimeUnit.SECONDS).join()));
        try (DicomServer server = DicomServer.bind(Admission.of(settings).address(settings.dicomPort()))) {
            requireFree(settings.httpPort());
            body = () -> {
                try (var workflow = new Workflow(
                        settings, routes, new Analyser(pack), server, Clock.system(ZoneId.systemDefault()))) {
                    Beans.WORKFLOW.complete(workflow);
 announce(workflow, pack, routes);
                    whileRunning.use(workflow);
                    return 0;
                }
            };
            return withDatabase(configuration);
        } finally {
            stopped.complete(true);
        }
    }

    private static int withDatabase(Configuration configuration) throws IOException {
        Settings settings = configuration.settings();
        try (DataFolder data = DataFolder.open(settings.data())) {
            if (configuration.database().isPresent()) {
                return runQuarkus(settings, configuration.database().get());
            }
            try (var postgres = EmbeddedPostgres.start(data.claimDatabase())) {
                return runQuarkus(
                        settings, new Database(postgres.jdbcUrl(), EmbeddedPostgres.USER, postgres.password()));
            }
        }
    }

    private static int runQuarkus(Settings settings, Database database) throws IOException {
        try {
            DriverManager.setLoginTimeout(15);
            DriverManager.getConnection(database.url(), database.user(), database.password())
                    .close();
        } catch (SQLException e) {
            throw new IOException(
                    "cannot use the database: "
                            + String.valueOf(e.getMessage()).replaceAll("password=[^&\\s]*", "password=..."),
                    e);
        }
        System.setProperty("quarkus.datasource.jdbc.url", database.url());
        System.setProperty("quarkus.datasource.username", database.user());
        System.setProperty("quarkus.datasource.password", database.password().replace("$", "\\$"));
        WebSetup.quarkusProperties(settings).forEach(System::setProperty);
        var exitCode = new AtomicInteger(1);
        Quarkus.run(Service.class, (code, failure) -> exitCode.set(code));
        return exitCode.get();
    }

    private static void requireFree(int httpPort) throws IOException {
        try {
            new ServerSocket(httpPort, 1, InetAddress.getLoopbackAddress()).close();
        } catch (BindException e) {
            throw new IOException("cannot listen on HTTP port " + httpPort + ": " + e.getMessage(), e);
        }
    }

    private static void announce(Workflow workflow, Pack pack, List<Route> routes) {
        String results = routes.isEmpty()
                ? "Shadow mode: nothing is sent"
                : "Results go to "
                        + routes.stream()
                                .map(route -> route.destination().toString())
                                .collect(Collectors.joining(" and "));
        Logger.getLogger(Service.class)
                .infof(
                        "Ready as %s on port %d, with pack %s %s on %s. %s. %s",
                        Admission.AE_TITLE,
                        workflow.dicomPort(),
                        pack.manifest().name(),
                        pack.manifest().version(),
                        pack.device(),
                        results,
                        ResultsJson.NOTICE);
    }
}
