package org.sonotriage.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

/** Which release wrote a result. */
public final class Software {
    public static final String VERSION = version();

    private Software() {}

    private static String version() {
        try (var in = Objects.requireNonNull(Software.class.getResourceAsStream("version.txt"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
