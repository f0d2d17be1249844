package org.sonotriage.web.pages;

import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestForm;
import org.sonotriage.scan.place.Side;
import org.sonotriage.scan.place.Zone;
import org.sonotriage.web.login.Browser;
import org.sonotriage.worklist.Colleagues;
import org.sonotriage.worklist.Corrections;
import org.sonotriage.worklist.StudyView;
import org.sonotriage.worklist.StudyViews;
import org.sonotriage.worklist.TypedPlace;
import org.sonotriage.worklist.Verdicts;
import org.sonotriage.worklist.Worklist;

/** One study. Its pictures and downloads come from the API. Its script posts the actions, and words their outcome. */
@Path("/studies/{id}")
public class StudyPage {
    /** With more, the page first comes with the pictures of these alone, and its first refresh brings the rest. */
    private static final int FINDINGS_AT_FIRST = 4;

    @CheckedTemplate
    static class Template {
        static native TemplateInstance study(StudyView view, Review review, String colleagues);
    }

    private final StudyViews studies;
    private final Verdicts verdicts;
    private final Corrections corrections;
    private final Worklist worklist;
    private final Colleagues colleagues;

    StudyPage(
            StudyViews studies, Verdicts verdicts, Corrections corrections, Worklist worklist, Colleagues colleagues) {
        this.studies = studies;
        this.verdicts = verdicts;
        this.corrections = corrections;
        this.worklist = worklist;
        this.colleagues = colleagues;
    }

    @GET
    @Produces(Templates.HTML)
    public TemplateInstance show(long id, HttpServerRequest request) {
        int findings = new Browser(request).isRefreshing() ? Integer.MAX_VALUE : FINDINGS_AT_FIRST;
        StudyView study = studies.view(id, findings);
        colleagues.noteOnPage(id);
        return Template.study(
                study, Review.of(study, findings), colleagues.now().getOrDefault(id, ""));
    }

    /** With no word on agreement, the verdict is taken back. */
    @POST
    @Path("verdict")
    public void judge(long id, @RestForm @DefaultValue("") String mark, @RestForm Optional<Boolean> agrees) {
        agrees.ifPresentOrElse(given -> verdicts.give(id, mark, given), () -> verdicts.takeBack(id, mark));
    }

    @POST
    @Path("findings/{number}/dismiss")
    public void dismiss(long id, int number, @RestForm @DefaultValue("") String fingerprint) {
        corrections.dismiss(id, fingerprint, number);
    }

    @POST
    @Path("findings/{number}/place")
    public void move(
            long id,
            int number,
            @RestForm @DefaultValue("") String fingerprint,
            @RestForm @DefaultValue("NOT_STATED") Side side,
            @RestForm @DefaultValue("") String clock,
            @RestForm Optional<Zone> zone,
            @RestForm Optional<Double> cm) {
        corrections.move(
                id, fingerprint, number, new TypedPlace(side, clock, zone.orElse(null), cm.orElse(null)).checked());
    }

    @POST
    @Path("corrections/{correction}/undo")
    public void undo(long id, long correction) {
        corrections.undo(id, correction);
    }

    @POST
    @Path("confirm")
    public void confirm(long id, @RestForm @DefaultValue("") String fingerprint) {
        corrections.confirm(id, fingerprint);
    }

    @POST
    @Path("reopen")
    public void reopen(long id) {
        worklist.markUnread(id);
    }

    @POST
    @Path("viewer")
    public void enterViewer(long id) {
        colleagues.noteInViewer(id);
    }

    @POST
    @Path("leave")
    public void leave(long id) {
        colleagues.noteLeft(id);
    }
}
