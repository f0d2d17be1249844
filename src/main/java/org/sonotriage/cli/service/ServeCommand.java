package org.sonotriage.cli.service;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = {
            "Run the service, AE title SONOTRIAGE.",
            "Settings also come from config/application.properties and the environment: see docs/settings.md."
        })
public final class ServeCommand implements Callable<Integer> {
    @Mixin
    SettingOptions options = new SettingOptions();

    @Override
    public Integer call() throws Exception {
        StopSignal.install();
        return Launch.run(options.load(), Service.class);
    }
}
