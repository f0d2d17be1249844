package org.sonotriage.cli;

import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import io.smallrye.config.ConfigValidationException;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SysPropConfigSource;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.report.ResultKind;
import org.sonotriage.workflow.DataFolder;
import org.sonotriage.workflow.Database;
import org.sonotriage.workflow.EmbeddedPostgres;
import org.sonotriage.workflow.KnownCaller;
import org.sonotriage.workflow.Routes;
import org.sonotriage.workflow.Settings;

/**
 * The settings, from the sources that Quarkus reads, but before it starts: they decide whether it has a database.
 *
 * @param database empty for the embedded one
 */
record Configuration(Settings settings, Optional<Database> database) {

    private static final int BELOW_THE_ENVIRONMENT = 270;
    private static final int ABOVE_ALL = 1000;

    /** A bare number means seconds, and nobody who keeps images for "30" means that. */
    private static final List<String> NEED_A_UNIT = List.of(
            "keep-images",
            "keep-records",
            "prior-age",
            "alert-lifetime",
            "worklist-expiry",
            "longest-wait",
            "association-timeout");

    /** Something done with the database while the service may or may not be running. */
    interface DatabaseTask {
        String run(Database database) throws IOException;
    }

    /** @param options from the command line, by setting name without the prefix */
    static Configuration load(Map<String, String> options) throws IOException {
        return load(Path.of("").toAbsolutePath(), System.getenv(), options);
    }

    static Configuration load(Path workingFolder, Map<String, String> environment, Map<String, String> options)
            throws IOException {
        Variables.refuseUnknown(environment);
        SmallRyeConfig config = build(
                new SmallRyeConfigBuilder()
                        .withSources(
                                new SysPropConfigSource(),
                                new EnvConfigSource(environment, EnvConfigSource.ORDINAL),
                                new PropertiesConfigSource(
                                        SettingsFile.read(workingFolder),
                                        SettingsFile.PATH.toString(),
                                        BELOW_THE_ENVIRONMENT)),
                options);
        return checked(config.getConfigMapping(Settings.class), databaseIn(config));
    }

    /** Deaf to the site's settings, so that a demo can never reach its PACS or its database. */
    static Configuration only(Map<String, String> options) throws IOException {
        return checked(build(new SmallRyeConfigBuilder(), options).getConfigMapping(Settings.class), Optional.empty());
    }

    Pack openPack() throws IOException {
        return Pack.open(
                settings.pack().orElse(PackOptions.DEFAULT_PACK),
                settings.device(),
                settings.mediumThreshold(),
                settings.highThreshold());
    }

    DicomServer.Options dicomOptions() throws IOException {
        boolean secure = settings.dicomTls() != Settings.DicomTls.OFF;
        boolean mutual = settings.dicomTls() == Settings.DicomTls.MUTUAL;
        if (secure && settings.tls().certificate().isEmpty()) {
            throw new IOException("dicom-tls needs tls.certificate and tls.key");
        }
        if (mutual && settings.tls().trusted().isEmpty()) {
            throw new IOException(
                    "dicom-tls=mutual needs tls.trusted, or any public authority's certificate would get in");
        }
        return new DicomServer.Options(
                settings.maxAssociations(),
                settings.associationTimeout(),
                secure ? Routes.tls(settings) : null,
                mutual);
    }

    /** Starts the embedded database for the task if no service has. */
    String withDatabase(DatabaseTask task) throws IOException {
        if (database.isPresent()) {
            return task.run(database.get());
        }
        try (DataFolder data = DataFolder.open(settings.data())) {
            Optional<Database> running = data.runningDatabase();
            if (running.isPresent()) {
                return task.run(running.get());
            }
            try (var postgres = EmbeddedPostgres.start(data.claimDatabase())) {
                return task.run(postgres.database());
            }
        }
    }

    private static Optional<Database> databaseIn(SmallRyeConfig config) throws IOException {
        Optional<String> url = config.getOptionalValue("quarkus.datasource.jdbc.url", String.class);
        String user = config.getOptionalValue("quarkus.datasource.username", String.class)
                .orElse("");
        String password = config.getOptionalValue("quarkus.datasource.password", String.class)
                .orElse("");
        if (url.isEmpty() && !(user + password).isEmpty()) {
            throw new IOException("the database's username and password need quarkus.datasource.jdbc.url");
        }
        return url.map(address -> new Database(address, user, password));
    }

    /** With no expressions, so that a dollar in a password stays as it is. */
    private static SmallRyeConfig build(SmallRyeConfigBuilder sources, Map<String, String> options) throws IOException {
        Map<String, String> prefixed = options.entrySet().stream()
                .collect(Collectors.toMap(option -> "sonotriage." + option.getKey(), Map.Entry::getValue));
        try {
            SmallRyeConfig config = sources.withSources(
                            new PropertiesConfigSource(prefixed, "the command line", ABOVE_ALL))
                    .withConverter(Duration.class, ABOVE_ALL, Configuration::duration)
                    .withConverter(Boolean.class, ABOVE_ALL, Configuration::truth)
                    .withConverter(Peer.class, ABOVE_ALL, text -> text.isBlank() ? null : Peer.parse(text))
                    .withConverter(KnownCaller.class, ABOVE_ALL, KnownCaller::parse)
                    .withConverter(Path.class, ABOVE_ALL, text -> text.isBlank() ? null : Path.of(text.strip()))
                    .withConverter(Device.class, ABOVE_ALL, Device::parse)
                    .withConverter(ResultKind.class, ABOVE_ALL, ResultKind::parse)
                    .withConverter(MemorySize.class, ABOVE_ALL, Configuration::size)
                    .withConverter(
                            InetSocketAddress.class, ABOVE_ALL, text -> text.isBlank() ? null : hostAndPort(text))
                    .withMapping(Settings.class)
                    .build();
            for (String name : NEED_A_UNIT) {
                if (config.getValue("sonotriage." + name, String.class).strip().matches("[0-9.]*[1-9][0-9.]*")) {
                    throw new IOException("sonotriage." + name + " needs a unit, as in 30d or 12h");
                }
            }
            return config;
        } catch (ConfigValidationException e) {
            throw new IOException(
                    IntStream.range(0, e.getProblemCount())
                            .mapToObj(i -> plain(e.getProblem(i).getMessage()))
                            .collect(Collectors.joining("; ")),
                    e);
        }
    }

    private static Configuration checked(Settings settings, Optional<Database> database) throws IOException {
        if (IntStream.of(settings.dicomPort(), settings.httpPort()).anyMatch(port -> port < 0 || port > 65535)) {
            throw new IOException("dicom-port and http-port must lie between 0 and 65535");
        }
        if (settings.maxAssociations() < 1 || settings.associationTimeout().toMillis() < 1) {
            throw new IOException("max-associations and association-timeout must be above 0");
        }
        if (settings.keepRecords().compareTo(settings.keepImages()) < 0) {
            throw new IOException("keep-records must be at least as long as keep-images");
        }
        return new Configuration(settings, database);
    }

    private static Duration duration(String text) {
        if (!text.strip().matches("(?i)[0-9.]+(ms|s|m|h|d)?|P[0-9.DTHMS]+")) {
            throw new IllegalArgumentException("'" + text + "' is not a time such as 30s or 3m");
        }
        return DurationConverter.parseDuration(text.strip());
    }

    private static MemorySize size(String text) {
        if (!text.strip().matches("(?i)[0-9]{1,6} ?[KMGT]B?")) {
            throw new IllegalArgumentException("'" + text + "' is not a size such as 500M or 2G");
        }
        return new MemorySizeConverter().convert(text.replaceAll("(?i)[B ]", ""));
    }

    private static InetSocketAddress hostAndPort(String text) {
        var parts = Pattern.compile("([^@/\\s]+):([0-9]{1,5})").matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not HOST:PORT");
        }
        return InetSocketAddress.createUnresolved(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    /** The library reads any unknown word as false, and a mistyped "shadow" would send results. */
    private static Boolean truth(String text) {
        if (!text.strip().matches("(?i)true|yes|on|1|false|no|off|0")) {
            throw new IllegalArgumentException("'" + text + "' is not true or false");
        }
        return text.strip().matches("(?i)true|yes|on|1");
    }

    private static String plain(String problem) {
        return problem.replaceAll("(java\\.[\\w.]+: )?SRCFG\\d+: ", "")
                .replaceAll(
                        "The config property (\\S+) with the config value .* threw an Exception whilst being converted",
                        "$1:")
                .replaceAll(" does not map to any root", " is not a setting");
    }
}
