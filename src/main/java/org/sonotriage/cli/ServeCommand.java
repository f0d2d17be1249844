package org.sonotriage.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = {
            "Run the service, AE title SONOTRIAGE.",
            "Settings also come from config/application.properties and the environment: see docs/settings.md."
        })
final class ServeCommand implements Callable<Integer> {
    @Mixin
    SettingOptions options = new SettingOptions();

    @Override
    public Integer call() throws Exception {
        StopSignal stop = StopSignal.install();
        return Service.run(options.load(), (workflow, dicomPort) -> stop.await());
    }
}
