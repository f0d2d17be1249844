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
import java.util.List;
import java.util.Set;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.sonotriage.access.Role;
import org.sonotriage.web.login.Browser;
import org.sonotriage.workflow.Removal;
import org.sonotriage.worklist.Drift;
import org.sonotriage.worklist.Operations;
import org.sonotriage.worklist.Repairs;
import org.sonotriage.worklist.Warnings;

/** What is waiting, held or failed, and the buttons that mend it. */
@Path("/operations")
@Produces(Templates.HTML)
@RolesAllowed(Role.ADMINISTRATORS)
public class OperationsPage {
    private final Operations operations;
    private final Warnings warnings;
    private final Repairs repairs;
    private final Drift drift;
    private final Browser browser;

    OperationsPage(Operations operations, Warnings warnings, Repairs repairs, Drift drift, HttpServerRequest request) {
        this.operations = operations;
        this.warnings = warnings;
        this.repairs = repairs;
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
        repairs.retry(id);
        return browser.back("The delivery is being tried again.");
    }

    @POST
    @Path("deliveries/{id}/give-up")
    public Response giveUp(long id) {
        repairs.giveUp(id);
        return browser.back("The delivery is given up.");
    }

    @POST
    @Path("retry")
    public Response retryAll(@RestQuery @DefaultValue("") String destination) {
        repairs.retryAll(destination);
        return browser.back("All that waits for " + destination + " is being tried again.");
    }

    @POST
    @Path("give-up")
    public Response giveUpAll(@RestQuery @DefaultValue("") String destination) {
        repairs.giveUpAll(destination);
        return browser.back("All that waited for " + destination + " is given up.");
    }

    @POST
    @Path("test")
    public Response test(@RestQuery @DefaultValue("") String destination) {
        Repairs.Test test = repairs.test(destination);
        String sentence = destination + ": " + test.message();
        return test.reachable() ? browser.back(sentence) : browser.backWithProblem(sentence);
    }

    @POST
    @Path("studies/{id}/reanalyse")
    public Response reanalyse(long id, @RestQuery boolean asBreast) {
        repairs.reanalyse(id, asBreast);
        return browser.back("The study is being analysed again.");
    }

    @POST
    @Path("studies/{id}/discard")
    public Response discard(long id) {
        return after("The study is discarded.", repairs.discard(id));
    }

    @POST
    @Path("holds/{id}/settle")
    public Response settle(long id, @RestForm List<Long> keep) {
        return after("The conflict is settled.", repairs.settle(id, Set.copyOf(keep)));
    }

    private Response after(String done, List<Removal> removals) {
        return removals.isEmpty()
                ? browser.back(done)
                : browser.backWithProblem(
                        done + " Results had been sent already: remove them by hand, as listed below.");
    }
}
