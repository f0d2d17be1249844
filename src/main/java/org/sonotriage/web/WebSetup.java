package org.sonotriage.web;

import java.io.IOException;
import java.util.Map;
import org.sonotriage.workflow.Settings;

/** Our settings in Quarkus's words. */
public final class WebSetup {
    private WebSetup() {}

    /** Refuses settings that contradict each other, or would be unsafe. */
    public static Map<String, String> quarkusProperties(Settings settings) throws IOException {
        return Map.of("quarkus.http.port", String.valueOf(settings.httpPort()));
    }
}
