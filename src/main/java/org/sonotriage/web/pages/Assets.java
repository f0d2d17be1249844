package org.sonotriage.web.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.TemplateGlobal;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Scripts and styles, at addresses that change with each build. So a browser may keep them, and never runs old ones. */
public class Assets {
    private static final String BUILD = Uncheck.get(
            () -> IOUtils.resourceToString("org/sonotriage/web/pages/built.txt", UTF_8, Assets.class.getClassLoader()));
    private static final String KEPT = "asset of this build";

    @TemplateGlobal
    static String assets() {
        return "/assets/" + BUILD;
    }

    void install(@Observes Router router) {
        router.getWithRegex("/assets/(?<build>[0-9]+)(?<file>/(?:static|webjars)/[\\w./-]+)")
                .order(Integer.MIN_VALUE)
                // During an upgrade, a replica may be asked for another build's file.
                .handler(context -> context.put(KEPT, BUILD.equals(context.pathParam("build")))
                        .reroute(context.pathParam("file")));
        router.get().order(Integer.MIN_VALUE).handler(Assets::allowKeeping);
    }

    private static void allowKeeping(RoutingContext context) {
        if (context.get(KEPT, false)) {
            context.addHeadersEndHandler(_ -> {
                if (context.response().getStatusCode() == 200) {
                    context.response().putHeader("Cache-Control", "max-age=31536000, immutable");
                }
            });
        }
        context.next();
    }
}
