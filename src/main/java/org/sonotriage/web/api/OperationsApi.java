package org.sonotriage.web.api;

import static org.sonotriage.web.api.Bodies.required;

import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.sonotriage.access.Role;
import org.sonotriage.workflow.Removal;
import org.sonotriage.worklist.Drift;
import org.sonotriage.worklist.Operations;
import org.sonotriage.worklist.Repairs;

/** The operations page, for programs. */
@Path("/api")
@Tag(name = "Operations")
@RolesAllowed(Role.ADMINISTRATORS)
public class OperationsApi {
    /** The ids of the studies whose patient is right. */
    public record Settlement(Set<Long> keep) {}

    private final Operations operations;
    private final Repairs repairs;
    private final Drift drift;

    OperationsApi(Operations operations, Repairs repairs, Drift drift) {
        this.operations = operations;
        this.repairs = repairs;
        this.drift = drift;
    }

    @GET
    @Path("operations")
    @Operation(summary = "What is waiting, held or failed, and who has called")
    public Operations.Overview overview() {
        return operations.overview();
    }

    @GET
    @Path("operations/drift")
    @Operation(summary = "Images and scores per scanner and day")
    public List<Drift.Day> drift() {
        return drift.days();
    }

    @POST
    @Path("deliveries/{id}/retry")
    @Operation(summary = "Try a delivery now")
    public void retry(long id) {
        repairs.retry(id);
    }

    @POST
    @Path("deliveries/{id}/give-up")
    @Operation(summary = "Stop trying a delivery")
    public void giveUp(long id) {
        repairs.giveUp(id);
    }

    @POST
    @Path("destinations/{name}/retry")
    @Operation(summary = "Try all that waits for a destination now")
    public void retryAll(String name) {
        repairs.retryAll(name);
    }

    @POST
    @Path("destinations/{name}/give-up")
    @Operation(summary = "Stop trying all that waits for a destination")
    public void giveUpAll(String name) {
        repairs.giveUpAll(name);
    }

    @POST
    @Path("destinations/{name}/test")
    @Operation(summary = "Test the connection")
    public Repairs.Test test(String name) {
        return repairs.test(name);
    }

    @POST
    @Path("studies/{id}/reanalyse")
    @Operation(summary = "Analyse a study again; asBreast is your word that it shows a breast")
    public void reanalyse(long id, @RestQuery boolean asBreast) {
        repairs.reanalyse(id, asBreast);
    }

    @POST
    @Path("studies/{id}/discard")
    @Operation(summary = "Discard a study; answers with the results to remove from the PACS by hand")
    public List<Removal> discard(long id) {
        return repairs.discard(id);
    }

    @POST
    @Path("holds/{id}/settle")
    @Operation(summary = "Settle a patient conflict; answers with the results to remove from the PACS by hand")
    public List<Removal> settle(long id, Settlement settlement) {
        return repairs.settle(id, required(settlement).keep);
    }
}
