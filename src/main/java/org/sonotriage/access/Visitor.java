package org.sonotriage.access;

import java.security.Principal;

/**
 * Who makes a request.
 *
 * @param name a user's, or one that starts with {@link #TOKEN} or {@link #OIDC}, as no user's can
 */
public record Visitor(String name, Role role) implements Principal {
    static final String TOKEN = "token:";
    static final String OIDC = "oidc:";

    @Override
    public String getName() {
        return name;
    }

    public boolean isAdministrator() {
        return role == Role.ADMINISTRATOR;
    }

    public boolean isToken() {
        return name.startsWith(TOKEN);
    }

    public boolean hasPassword() {
        return !isToken() && !name.startsWith(OIDC);
    }
}
