package org.sonotriage.web.api;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.sonotriage.access.Audit;
import org.sonotriage.dicom.web.StowRequest;
import org.sonotriage.workflow.Workflow;
import org.sonotriage.workflow.intake.HttpDoor;
import org.sonotriage.workflow.intake.Sender;

/** Intake by STOW-RS (PS3.18 10.5). */
@Path("/dicom-web")
@Tag(name = "Intake")
@Consumes("multipart/related")
public class StowApi {
    private final Workflow workflow;
    private final HttpDoor door;
    private final Audit audit;

    StowApi(Workflow workflow, HttpDoor door, Audit audit) {
        this.door = door;
        this.workflow = workflow;
        this.audit = audit;
    }

    @POST
    @Path("studies")
    @Operation(summary = "Store DICOM instances; those whose header says breast are scored")
    public Response store(@RestHeader("Content-Type") @DefaultValue("") String type, InputStream body) {
        return receive(type, body, intake(false));
    }

    @POST
    @Path("studies/{uid}")
    @Operation(summary = "Store DICOM instances of one study; those whose header says breast are scored")
    public Response storeStudy(
            @RestPath String uid, @RestHeader("Content-Type") @DefaultValue("") String type, InputStream body) {
        return receive(type, body, intake(false).onlyOf(uid));
    }

    @POST
    @Path("breast/studies")
    @Operation(summary = "Store DICOM instances, with your word that they show a breast")
    public Response storeBreast(@RestHeader("Content-Type") @DefaultValue("") String type, InputStream body) {
        return receive(type, body, intake(true));
    }

    @POST
    @Path("breast/studies/{uid}")
    @Operation(summary = "Store DICOM instances of one study, with your word that they show a breast")
    public Response storeBreastStudy(
            @RestPath String uid, @RestHeader("Content-Type") @DefaultValue("") String type, InputStream body) {
        return receive(type, body, intake(true).onlyOf(uid));
    }

    private StowRequest.Store intake(boolean declaresBreast) {
        workflow.awaitStart();
        var sender = new Sender(audit.who(), declaresBreast, false);
        return (head, dataSet) -> door.store(sender, head, dataSet);
    }

    private static Response receive(String type, InputStream body, StowRequest.Store store) {
        var answer = StowRequest.receive(type, body, store);
        return Response.status(answer.status())
                .type("application/dicom+json")
                .entity(answer.json())
                .build();
    }
}
