package org.sonotriage.workflow;

import io.smallrye.health.api.Wellness;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.health.Startup;
import org.sonotriage.dicom.net.Occupancy;

/** What /q/health says beside the database's own check. */
public final class Health {
    @Produces
    @Singleton
    @Liveness
    HealthCheck workers(Provider<Workflow> workflow) {
        return () -> HealthCheckResponse.named("Workers")
                .status(!workflow.get().isStuck())
                .build();
    }

    /** It answers once the workflow has started. */
    @Produces
    @Singleton
    @Readiness
    @Startup
    HealthCheck networks(Provider<Workflow> workflow) {
        return () -> HealthCheckResponse.named("Networks")
                .withData(
                        "pack",
                        workflow.get().pack().name() + " "
                                + workflow.get().pack().version())
                .withData("device", workflow.get().device().toString())
                .withData("fellBack", workflow.get().device().fallback() != null)
                .up()
                .build();
    }

    /** Not a matter of readiness: on a full disk, senders need their refusal and administrators their pages. */
    @Produces
    @Singleton
    @Wellness
    HealthCheck diskSpace(Provider<Workflow> workflow) {
        return () -> HealthCheckResponse.named("Disk space")
                .status(workflow.get().intakeObstacle().isEmpty())
                .build();
    }

    @Produces
    @Singleton
    @Wellness
    HealthCheck associations(Provider<Workflow> workflow) {
        return () -> {
            Occupancy places = workflow.get().associations();
            return HealthCheckResponse.named("DICOM associations")
                    .withData("places", places.limit())
                    .withData("busy", places.busy())
                    .withData("idle", places.idle())
                    .withData("negotiating", places.negotiating())
                    .status(places.hasRoom())
                    .build();
        };
    }
}
