package org.sonotriage.cli;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sonotriage.access.FirstUser;
import org.sonotriage.access.Refusal;
import org.sonotriage.access.Users;
import org.sonotriage.workflow.Database;
import org.sonotriage.worklist.Missing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reset-password",
        description = "Give a user a new random password, and print it. It may run beside the service.")
final class ResetPasswordCommand implements Callable<Integer> {
    @Parameters(paramLabel = "USER", defaultValue = FirstUser.NAME, description = "Default: ${DEFAULT-VALUE}.")
    String user = FirstUser.NAME;

    @Option(names = "--data", paramLabel = "DIR", description = "As for serve.")
    Optional<String> data = Optional.empty();

    @Override
    public Integer call() throws IOException {
        var configuration =
                Configuration.load(data.map(folder -> Map.of("data", folder)).orElse(Map.of()));
        System.out.println(configuration.withDatabase(this::reset));
        return 0;
    }

    private String reset(Database database) throws IOException {
        try (Connection connection = database.connect()) {
            return Users.resetPassword(connection, user);
        } catch (Refusal | Missing e) {
            throw new IOException(e.getMessage(), e);
        } catch (SQLException e) {
            throw new IOException(
                    "the password was not changed. Has the service run with these settings? " + e.getMessage(), e);
        }
    }
}
