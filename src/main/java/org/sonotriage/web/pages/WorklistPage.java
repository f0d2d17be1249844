package org.sonotriage.web.pages;

import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.sonotriage.Mistake;
import org.sonotriage.operations.Warnings;
import org.sonotriage.web.login.Browser;
import org.sonotriage.worklist.Filter;
import org.sonotriage.worklist.Worklist;

/** The worklist. */
@Path("/")
@Produces(Templates.HTML)
public class WorklistPage {
    private final Worklist worklist;
    private final Warnings warnings;
    private final Browser browser;

    WorklistPage(Worklist worklist, Warnings warnings, HttpServerRequest request) {
        this.worklist = worklist;
        this.warnings = warnings;
        this.browser = new Browser(request);
    }

    /** Whoever looks for a patient wants to find her, closed or not. */
    @GET
    public TemplateInstance show(
            @RestQuery Optional<Filter> filter,
            @RestQuery("q") @DefaultValue("") String words,
            @RestQuery @DefaultValue("1") int page) {
        Filter shown = filter.orElse(words.isBlank() ? Filter.TO_READ : Filter.ALL);
        return Templates.worklist(
                worklist.page(shown, words, page),
                shown,
                words,
                words.isBlank() ? worklist.counts() : Map.of(),
                warnings.now());
    }

    @POST
    @Path("close")
    public Response close(@RestForm List<String> study) {
        if (study.isEmpty()) {
            throw new Mistake("No study is selected.");
        }
        int closed = worklist.markRead(study.stream().map(WorklistPage::seen).toList());
        String done = "Closed " + closed + (closed == 1 ? " study." : " studies.");
        return closed == study.size()
                ? browser.back(done)
                : browser.backWithProblem(done + " " + (study.size() - closed)
                        + " had changed since the page was shown: more urgent, held, or closed already.");
    }

    private static Worklist.Seen seen(String idAtRaised) {
        try {
            return new Worklist.Seen(
                    Long.parseLong(StringUtils.substringBefore(idAtRaised, "@")),
                    Instant.parse(StringUtils.substringAfter(idAtRaised, "@")));
        } catch (NumberFormatException | DateTimeParseException e) {
            throw new BadRequestException(e);
        }
    }
}
