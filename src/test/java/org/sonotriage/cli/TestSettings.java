package org.sonotriage.cli;

import java.io.IOException;
import java.util.Map;
import org.sonotriage.workflow.Settings;

/** Settings as the product reads them, for tests in other packages. */
public final class TestSettings {
    private TestSettings() {}

    public static Settings of(Map<String, String> options) throws IOException {
        return Configuration.only(options).settings();
    }
}
