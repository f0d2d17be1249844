package org.sonotriage.web.pages;

import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.sonotriage.access.Role;
import org.sonotriage.operations.DeliveryActions;
import org.sonotriage.operations.Drift;
import org.sonotriage.operations.Operations;
import org.sonotriage.operations.StudyActions;
import org.sonotriage.operations.Warnings;
import org.sonotriage.store.summary.Removal;
import org.sonotriage.web.login.Browser;

/** What is waiting, held or failed, and the buttons that mend it. */
@Path("/operations")
@Produces(Templates.HTML)
@RolesAllowed(Role.ADMINISTRATORS)
public class OperationsPage {
    private final Operations operations;
    private final Warnings warnings;
    private final StudyActions studies;
    private final DeliveryActions deliveries;
    private final Drift drift;
    private final Browser browser;

    OperationsPage(
            Operations operations,
            Warnings warnings,
            StudyActions studies,
            DeliveryActions deliveries,
            Drift drift,
            HttpServerRequest request) {
        this.operations = operations;
        this.warnings = warnings;
        this.studies = studies;
        this.deliveries = deliveries;
        this.drift = drift;
        this.browser = new Browser(request);
    }

    @GET
    public TemplateInstance show() {
        return Templates.operations(operations.overview(), warnings.now());
    }

    /** Apart from the page, which refreshes: it reads two months of images. */
    @GET
    @Path("drift")
    public TemplateInstance drift() {
        return Templates.drift(Plot.all(drift.firstDay(), drift.days()));
    }

    @POST
    @Path("deliveries/{id}/retry")
    public Response retry(long id) {
        deliveries.retry(id);
        return browser.back("The delivery is being tried again.");
    }

    @POST
    @Path("deliveries/{id}/give-up")
    public Response giveUp(long id) {
        deliveries.giveUp(id);
        return browser.back("The delivery is given up.");
    }

    @POST
    @Path("retry")
    public Response retryAll(@RestQuery @DefaultValue("") String destination) {
        deliveries.retryAll(destination);
        return browser.back("All that waits for " + destination + " is being tried again.");
    }

    @POST
    @Path("give-up")
    public Response giveUpAll(@RestQuery @DefaultValue("") String destination) {
        deliveries.giveUpAll(destination);
        return browser.back("All that waited for " + destination + " is given up.");
    }

    @POST
    @Path("test")
    public Response test(@RestQuery @DefaultValue("") String destination) {
        DeliveryActions.Test test = deliveries.test(destination);
        String sentence = destination + ": " + test.message();
        return test.reachable() ? browser.back(sentence) : browser.backWithProblem(sentence);
    }

    @POST
    @Path("studies/{id}/reanalyse")
    public Response reanalyse(long id, @RestQuery boolean asBreast, @RestQuery Optional<Instant> raisedAt) {
        studies.reanalyse(id, asBreast, raisedAt);
        return browser.back("The study is being analysed again.");
    }

    @POST
    @Path("studies/{id}/take-as-current")
    public Response takeAsCurrent(long id) {
        studies.takeAsCurrent(id);
        return browser.back("The study is now taken as current, and is being analysed again.");
    }

    @POST
    @Path("studies/{id}/discard")
    public Response discard(long id, @RestQuery Optional<Instant> raisedAt) {
        return after("The study is discarded.", studies.discard(id, raisedAt));
    }

    @POST
    @Path("holds/{id}/settle")
    public Response settle(long id, @RestForm List<Long> keep) {
        return after("The conflict is settled.", studies.settle(id, Set.copyOf(keep)));
    }

    private Response after(String done, List<Removal> removals) {
        return removals.isEmpty()
                ? browser.back(done)
                : browser.backWithProblem(done
                        + " Some of it had been sent already: remove that from the PACS by hand, as listed below.");
    }
}
