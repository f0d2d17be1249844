package org.sonotriage.web.pages;

import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.sonotriage.web.login.Browser;
import org.sonotriage.worklist.StudyView;
import org.sonotriage.worklist.StudyViews;
import org.sonotriage.worklist.Verdicts;
import org.sonotriage.worklist.Worklist;

/** One study. Its pictures and downloads come from the API. */
@Path("/studies/{id}")
@Produces(Templates.HTML)
public class StudyPage {
    private final StudyViews studies;
    private final Verdicts verdicts;
    private final Worklist worklist;
    private final Browser browser;

    StudyPage(StudyViews studies, Verdicts verdicts, Worklist worklist, HttpServerRequest request) {
        this.studies = studies;
        this.verdicts = verdicts;
        this.worklist = worklist;
        this.browser = new Browser(request);
    }

    @GET
    public TemplateInstance show(long id) {
        StudyView study = studies.view(id);
        return Templates.study(study, Tile.marked(study), Tile.unmarked(study));
    }

    @POST
    @Path("verdict")
    public Response judge(long id, @RestForm @DefaultValue("") String mark, @RestForm boolean agrees) {
        verdicts.give(id, mark, agrees);
        return browser.back();
    }

    @POST
    @Path("reopen")
    public Response reopen(long id) {
        worklist.markUnread(id);
        return browser.back("The study is back on the worklist.");
    }
}
