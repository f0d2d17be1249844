package org.sonotriage.web.pages;

import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.util.List;
import org.sonotriage.access.Visitor;
import org.sonotriage.web.login.Browser;
import org.sonotriage.workflow.Workflow;
import org.sonotriage.worklist.Filter;
import org.sonotriage.worklist.Row;
import org.sonotriage.worklist.ViewerLink;

/** What any template may ask, as {@code cdi:site}. */
@Named
@ApplicationScoped
public class Site {
    private final SecurityIdentity identity;
    private final Workflow workflow;
    private final Browser browser;

    Site(SecurityIdentity identity, Workflow workflow, HttpServerRequest request) {
        this.identity = identity;
        this.workflow = workflow;
        this.browser = new Browser(request);
    }

    public Visitor visitor() {
        return (Visitor) identity.getPrincipal();
    }

    /** What the last form has to say, once. */
    public List<String> notices() {
        return browser.takeNotice().stream().toList();
    }

    public List<String> problems() {
        return browser.takeProblem().stream().toList();
    }

    public List<Filter> filters() {
        return List.of(Filter.values());
    }

    public boolean shadow() {
        return workflow.settings().shadow();
    }

    public String longestWait() {
        return Formats.span(workflow.settings().longestWait());
    }

    /** Empty if there is no link. */
    public String viewer(Row row) {
        return workflow.settings()
                .viewerUrl()
                .flatMap(template -> new ViewerLink(template).to(row))
                .orElse("");
    }
}
