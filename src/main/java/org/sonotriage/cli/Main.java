package org.sonotriage.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.function.Function;
import org.sonotriage.Mistake;
import org.sonotriage.inference.Device;
import org.sonotriage.report.ResultKind;
import org.sonotriage.report.Software;
import org.sonotriage.study.ResultsJson;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. Only {@code serve} and {@code demo} start Quarkus, and with it a database. */
@QuarkusMain
@Command(
        name = "sonotriage",
        description = "Breast ultrasound triage for any PACS.",
        footer = "%n" + ResultsJson.NOTICE,
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.class,
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            CheckCommand.class,
            ResetPasswordCommand.class,
            AnalyzeCommand.class,
            FramesCommand.class,
            EvaluateCommand.class,
            CalibrateCommand.class,
            TrainCommand.class,
            BenchCommand.class
        })
public final class Main implements CommandLine.IVersionProvider {
    public static void main(String... arguments) {
        System.setProperty("java.awt.headless", "true");
        var commands = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .registerConverter(Device.class, converter(Device::parse))
                .registerConverter(ResultKind.class, converter(ResultKind::parse))
                .setParameterExceptionHandler((mistake, unused) -> fail(
                        mistake.getMessage() + " (see "
                                + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help)",
                        2))
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(explain(failure), 1));
        System.exit(commands.execute(arguments.length == 0 ? new String[] {"--help"} : arguments));
    }

    @Override
    public String[] getVersion() {
        return new String[] {"Sonotriage " + Software.VERSION};
    }

    static int fail(String message, int exitCode) {
        Terminal.complain(message);
        return exitCode;
    }

    static String explain(Throwable failure) {
        if (System.getenv("SONOTRIAGE_DEBUG") != null) {
            failure.printStackTrace(System.err);
        }
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        // A worker thread's failure arrives wrapped.
        for (Throwable each = cause; each != null; each = each.getCause()) {
            if (each instanceof Mistake) {
                return String.valueOf(each.getMessage());
            }
        }
        if (cause instanceof NoSuchFileException) {
            return cause.getMessage() + " does not exist";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied: " + cause.getMessage();
        }
        if (cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + " exists and is not a folder";
        }
        return cause instanceof IOException
                ? String.valueOf(cause.getMessage())
                : "unexpected " + cause + " (SONOTRIAGE_DEBUG=1 shows where)";
    }

    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }
}
