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
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Role;
import org.sonotriage.access.Sessions;
import org.sonotriage.access.Tokens;
import org.sonotriage.access.Users;
import org.sonotriage.web.login.Browser;

/** Users, sessions, tokens and the audit trail. */
@Path("/access")
@Produces(Templates.HTML)
@RolesAllowed(Role.ADMINISTRATORS)
public class AccessPage {
    private final Users users;
    private final Sessions sessions;
    private final Tokens tokens;
    private final Audit audit;
    private final Browser browser;

    AccessPage(Users users, Sessions sessions, Tokens tokens, Audit audit, HttpServerRequest request) {
        this.users = users;
        this.sessions = sessions;
        this.tokens = tokens;
        this.audit = audit;
        this.browser = new Browser(request);
    }

    @GET
    public TemplateInstance show() {
        return Templates.access(users.all(), sessions.present(), tokens.all());
    }

    @GET
    @Path("audit")
    public TemplateInstance audit(
            @RestQuery("q") @DefaultValue("") String words, @RestQuery @DefaultValue("1") int page) {
        return Templates.audit(audit.trail(words, page), words);
    }

    @POST
    @Path("users")
    public TemplateInstance addUser(
            @RestForm @DefaultValue("") String name, @RestForm @DefaultValue("READER") Role role) {
        return password(name, users.add(name, role));
    }

    @POST
    @Path("users/{name}/reset")
    public TemplateInstance resetPassword(String name) {
        return password(name, users.resetPassword(name));
    }

    @POST
    @Path("users/{name}/role/{role}")
    public Response changeRole(String name, Role role) {
        users.changeRole(name, role);
        return browser.back("The role of " + name + " is now " + Formats.words(role) + ".");
    }

    @POST
    @Path("users/{name}/remove")
    public Response removeUser(String name) {
        users.remove(name);
        return browser.back("The user " + name + " is removed.");
    }

    @POST
    @Path("sessions/end")
    public Response endSessions(@RestQuery @DefaultValue("") String name) {
        sessions.endAllOf(name);
        return browser.back(name + " is logged out everywhere.");
    }

    @POST
    @Path("tokens")
    public TemplateInstance issueToken(
            @RestForm @DefaultValue("") String name, @RestForm @DefaultValue("READER") Role role) {
        return Templates.secret(
                "The token " + name,
                tokens.issue(name, role),
                "A program sends it in the header Authorization, after the word Bearer.");
    }

    @POST
    @Path("tokens/{name}/revoke")
    public Response revokeToken(String name) {
        tokens.revoke(name);
        return browser.back("The token " + name + " is revoked.");
    }

    private static TemplateInstance password(String name, String password) {
        return Templates.secret(
                "The password of " + name, password, "Once logged in, they can change it under their own name.");
    }
}
