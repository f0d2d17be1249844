package org.sonotriage.cli;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import org.sonotriage.workflow.Workflow;

/** Lets the pages inject what {@link Service} builds by hand. */
public final class Beans {
    /** Quarkus takes requests a moment before the workflow has started. */
    static final CompletableFuture<Workflow> WORKFLOW = new CompletableFuture<>();

    @Produces
    @Singleton
    Workflow workflow() {
        return WORKFLOW.join();
    }
}
