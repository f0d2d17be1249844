package org.sonotriage.config;

import io.smallrye.config.ConfigValidationException;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SysPropConfigSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.BreastWords;
import org.sonotriage.sql.Database;

/**
 * The settings, checked. They are read before Quarkus starts, since they decide whether it has a database.
 *
 * @param database empty for the embedded one
 * @param arguments those from which {@link #of} reads the same again
 */
public record Configuration(Settings settings, Optional<Database> database, List<String> arguments) {
    /** The launcher says where the installation is. */
    public static final Path HOME = Path.of(System.getProperty("app.home", "")).toAbsolutePath();

    public static final Path DEFAULT_PACK = HOME.resolve("models/default");

    private static final String PREFIX = "sonotriage.";
    private static final String NOTHING_ELSE = "--only-these";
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
            "association-timeout",
            "priors-wait",
            "source.look-back",
            "source.pause",
            "source.patience");

    /** Takes the options of the command line, by setting name without the prefix. */
    public static Configuration load(Map<String, String> options) throws IOException {
        return load(Path.of("").toAbsolutePath(), System.getenv(), options);
    }

    static Configuration load(Path workingFolder, Map<String, String> environment, Map<String, String> options)
            throws IOException {
        Variables.refuseUnknown(environment);
        var file = new PropertiesConfigSource(
                SettingsFile.read(workingFolder), SettingsFile.PATH.toString(), BELOW_THE_ENVIRONMENT);
        return read(
                argumentsFor(options).toList(),
                new SysPropConfigSource(),
                new EnvConfigSource(environment, EnvConfigSource.ORDINAL),
                file);
    }

    /** Deaf to the site's settings, so that a demo can never reach its PACS or its database. */
    public static Configuration only(Map<String, String> options) {
        return read(
                Stream.concat(Stream.of(NOTHING_ELSE), argumentsFor(options)).toList());
    }

    public static Configuration of(List<String> arguments) throws IOException {
        return arguments.contains(NOTHING_ELSE) ? only(optionsIn(arguments)) : load(optionsIn(arguments));
    }

    public Pack openPack() throws IOException {
        return Pack.open(packFolder(), packManifest(), settings.device());
    }

    /** With the site's own thresholds. */
    public PackManifest packManifest() throws IOException {
        return PackManifest.read(packFolder())
                .movedTo(settings.mediumThreshold(), settings.highThreshold(), settings.highPercent());
    }

    public BreastWords breastWords() {
        return settings.breastWords().orElse(BreastWords.NONE);
    }

    public DicomServer.Options dicomOptions() throws IOException {
        return new DicomServer.Options(
                settings.maxAssociations(),
                settings.associationTimeout(),
                portTls("dicom-tls", settings.dicomTls()),
                settings.dicomTls() == Settings.PortTls.MUTUAL);
    }

    public Optional<Hl7Port> hl7Port() throws IOException {
        if (settings.hl7Port().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Hl7Port(
                settings.hl7Port().get(),
                settings.hl7Callers().orElse(List.of()),
                portTls("hl7-port-tls", settings.hl7PortTls()),
                settings.hl7PortTls() == Settings.PortTls.MUTUAL));
    }

    private @Nullable SSLContext portTls(String name, Settings.PortTls mode) throws IOException {
        if (mode == Settings.PortTls.OFF) {
            return null;
        }
        Mistake.unless(settings.tls().certificate().isPresent(), name + " needs tls.certificate and tls.key");
        Mistake.unless(
                mode != Settings.PortTls.MUTUAL || settings.tls().trusted().isPresent(),
                name + "=mutual needs tls.trusted, or any public authority's certificate would get in");
        return Routes.tls(settings);
    }

    public Path firstPasswordFile() {
        return settings.data().resolve("first-password").toAbsolutePath();
    }

    public Path packFolder() {
        return settings.pack().orElse(DEFAULT_PACK);
    }

    private static Stream<String> argumentsFor(Map<String, String> options) {
        return options.entrySet().stream().map(option -> PREFIX + option.getKey() + "=" + option.getValue());
    }

    private static Map<String, String> optionsIn(List<String> arguments) {
        return arguments.stream()
                .filter(argument -> argument.startsWith(PREFIX))
                .map(argument -> argument.substring(PREFIX.length()).split("=", 2))
                .collect(Collectors.toMap(option -> option[0], option -> option[1]));
    }

    /** With no expressions, so that a dollar in a password stays as it is. */
    private static Configuration read(List<String> arguments, ConfigSource... sources) {
        Map<String, String> options = optionsIn(arguments).entrySet().stream()
                .collect(Collectors.toMap(option -> PREFIX + option.getKey(), Map.Entry::getValue));
        try {
            SmallRyeConfig config = Converters.addTo(new SmallRyeConfigBuilder())
                    .withSources(sources)
                    .withSources(new PropertiesConfigSource(options, "the command line", ABOVE_ALL))
                    .withMapping(Settings.class)
                    .build();
            NEED_A_UNIT.forEach(name -> Mistake.unless(
                    !config.getValue(PREFIX + name, String.class).strip().matches("[0-9.]*[1-9][0-9.]*"),
                    PREFIX + name + " needs a unit, as in 30d or 12h"));
            return new Configuration(checked(config.getConfigMapping(Settings.class)), databaseIn(config), arguments);
        } catch (ConfigValidationException e) {
            throw new Mistake(
                    IntStream.range(0, e.getProblemCount())
                            .mapToObj(i -> plain(e.getProblem(i).getMessage()))
                            .collect(Collectors.joining("; ")),
                    e);
        }
    }

    private static Settings checked(Settings settings) {
        Mistake.unless(
                IntStream.of(settings.dicomPort(), settings.httpPort()).allMatch(port -> 0 <= port && port <= 65535),
                "dicom-port and http-port must lie between 0 and 65535");
        settings.hl7Port()
                .ifPresent(port -> Mistake.unless(
                        port == 0
                                || (0 < port
                                        && port <= 65535
                                        && port != settings.dicomPort()
                                        && port != settings.httpPort()),
                        "hl7-port must lie between 0 and 65535, and be neither dicom-port nor http-port"));
        Mistake.unless(
                settings.hl7Callers().isEmpty() || settings.hl7Port().isPresent(), "hl7-callers needs an hl7-port");
        Mistake.unless(
                settings.hl7AccessionField().orElse("OBR-18").matches("(ORC|OBR|IPC)-[1-9][0-9]?(\\.[1-9])?"),
                "hl7-accession-field must be a field of ORC, OBR or IPC, such as OBR-3");
        Mistake.unless(
                settings.maxAssociations() > 0 && settings.associationTimeout().toMillis() > 0,
                "max-associations and association-timeout must be above 0");
        Mistake.unless(
                settings.keepRecords().compareTo(settings.keepImages()) >= 0,
                "keep-records must be at least as long as keep-images");
        Mistake.unless(
                0 <= settings.leastHighShare()
                        && settings.leastHighShare() < settings.mostHighShare()
                        && settings.mostHighShare() <= 1,
                "least-high-share must be below most-high-share, and both between 0 and 1");
        Mistake.unless(!settings.worklistExpiry().isZero(), "worklist-expiry must be more than 0");
        Mistake.unless(
                settings.adminPassword().map(PasswordRule::admits).orElse(true),
                "admin-password must have " + PasswordRule.IN_WORDS);
        Pulling.check(settings.source());
        return settings;
    }

    private static Optional<Database> databaseIn(SmallRyeConfig config) {
        Optional<String> url = config.getOptionalValue("quarkus.datasource.jdbc.url", String.class);
        String user = config.getOptionalValue("quarkus.datasource.username", String.class)
                .orElse("");
        String password = config.getOptionalValue("quarkus.datasource.password", String.class)
                .orElse("");
        Mistake.unless(
                url.isPresent() || (user + password).isEmpty(),
                "the database's username and password need quarkus.datasource.jdbc.url");
        return url.map(address -> new Database(address, user, password));
    }

    private static String plain(String problem) {
        return problem.replaceAll("(java\\.[\\w.]+: )?SRCFG\\d+: ", "")
                .replaceAll(
                        "The config property (\\S+) with the config value .* threw an Exception whilst being converted",
                        "$1:")
                .replaceAll(" does not map to any root", " is not a setting");
    }
}
