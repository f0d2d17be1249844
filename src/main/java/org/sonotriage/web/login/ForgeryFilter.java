package org.sonotriage.web.login;

import io.quarkus.security.identity.SecurityIdentity;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.sonotriage.access.Visitor;

/** Quarkus checks the CSRF token of forms only. Whatever else changes something must come with a bearer token. */
class ForgeryFilter {
    private static final Set<String> SAFE = Set.of("GET", "HEAD", "OPTIONS");

    private final SecurityIdentity identity;

    ForgeryFilter(SecurityIdentity identity) {
        this.identity = identity;
    }

    @ServerRequestFilter
    Optional<Response> refuseUnchecked(ContainerRequestContext request) {
        boolean allowed = SAFE.contains(request.getMethod())
                || (identity.getPrincipal() instanceof Visitor visitor && visitor.isToken())
                || isForm(request.getMediaType());
        return allowed
                ? Optional.empty()
                : Optional.of(Response.status(Response.Status.BAD_REQUEST).build());
    }

    /** In lower case only, as Quarkus has it. */
    private static boolean isForm(MediaType type) {
        return type != null && (type.getType() + "/" + type.getSubtype()).equals(MediaType.APPLICATION_FORM_URLENCODED);
    }
}
