package org.sonotriage.web;

import io.quarkus.vertx.http.runtime.VertxHttpRecorder;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import org.apache.commons.lang3.math.NumberUtils;

/** Quarkus has one limit for all bodies, and that must fit a cine. Everything but STOW-RS gets a small one. */
class BodyLimit {
    private static final long BYTES = 1 << 20;
    private static final int BEFORE_THE_LOGIN = 500;

    void install(@Observes Filters filters) {
        filters.register(BodyLimit::limit, BEFORE_THE_LOGIN);
    }

    private static void limit(RoutingContext context) {
        if (context.normalizedPath().startsWith("/dicom-web/")) {
            context.next();
        } else if (NumberUtils.toLong(context.request().getHeader("Content-Length")) > BYTES
                || (context.request().headers().contains("Transfer-Encoding") && isForm(context))) {
            context.response()
                    .setStatusCode(413)
                    .putHeader("Connection", "close")
                    .end("The limit is 1 MiB.\n");
        } else {
            context.put(VertxHttpRecorder.MAX_REQUEST_SIZE_KEY, BYTES).next();
        }
    }

    /** Quarkus reads a form to its end, even with no login and no stated length. */
    private static boolean isForm(RoutingContext context) {
        return String.valueOf(context.request().getHeader("Content-Type")).matches("(?i).*form.*");
    }
}
