package org.sonotriage.cli.service;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sonotriage.access.FirstUser;
import org.sonotriage.access.Users;
import org.sonotriage.config.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reset-password",
        description = "Give a user a new random password, and print it. It may run beside the service.")
public final class ResetPasswordCommand implements Callable<Integer> {
    @Parameters(paramLabel = "USER", defaultValue = FirstUser.NAME, description = "Default: ${DEFAULT-VALUE}.")
    String user = FirstUser.NAME;

    @Option(names = "--data", paramLabel = "DIR", description = "As for serve.")
    Optional<String> data = Optional.empty();

    @Override
    public Integer call() throws IOException {
        var configuration =
                Configuration.load(data.map(folder -> Map.of("data", folder)).orElse(Map.of()));
        String password = Launch.withDatabase(configuration, database -> Users.resetPassword(database, user));
        System.out.println(password);
        return 0;
    }
}
