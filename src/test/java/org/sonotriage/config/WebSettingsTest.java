package org.sonotriage.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WebSettingsTest {
    @Test
    void unsafeSettingsAreRefusedByName() {
        Map.of(
                        Map.of("http-host", "0.0.0.0"),
                        "set https, or behind-proxy",
                        Map.of("https", "true"),
                        "https needs tls.certificate",
                        Map.of("https", "true", "tls.certificate", "LICENSE", "tls.key", "NOTICE"),
                        "LICENSE",
                        Map.of("admin-password", "short"),
                        "admin-password must have at least 12",
                        Map.of("oidc.url", "http://192.0.2.1/realm"),
                        "oidc.url must start with https://",
                        Map.of("oidc.url", "https://login.invalid/realm"),
                        "oidc.client-id",
                        Map.of("viewer-url", "https://viewer.invalid/"),
                        "{studyUid}",
                        Map.of("behind-proxy", "true", "trusted-proxies", "proxy.invalid"),
                        "ADDRESS/BITS",
                        Map.of("most-high-share", "35"),
                        "between 0 and 1")
                .forEach((settings, cause) ->
                        assertThatThrownBy(() -> properties(settings)).hasMessageContaining(cause));
    }

    @Test
    void metricsAreOpenOnlyToThisMachine() throws IOException {
        String policy = "quarkus.http.auth.permission.metrics.policy";

        assertThat(properties(Map.of())).containsEntry(policy, "permit");
        assertThat(properties(Map.of("behind-proxy", "true"))).doesNotContainKey(policy);
        assertThat(properties(Map.of("behind-proxy", "true", "http-host", "0.0.0.0")))
                .doesNotContainKey(policy);
    }

    @Test
    void forwardingHeadersAreBelievedOnlyFromListedProxies() throws IOException {
        String trusted = "quarkus.http.proxy.trusted-proxies";

        assertThat(properties(Map.of("behind-proxy", "true"))).containsEntry(trusted, "127.0.0.0/8,[::1]");
        assertThat(properties(Map.of("behind-proxy", "true", "trusted-proxies", "192.0.2.0/24, 2001:db8::/32")))
                .containsEntry(trusted, "192.0.2.0/24,2001:db8::/32");
        assertThat(properties(Map.of("plain-http", "true", "http-host", "0.0.0.0"))
                        .keySet())
                .noneMatch(name -> name.contains("proxy") || name.contains("metrics"));
    }

    @Test
    void aViewerAddressMustNameTheStudyAndRunNoScript() {
        for (String address :
                List.of("https://viewer/", "viewer/{studyUid}", "https://viewer/{uid}", "JavaScript:{accession}")) {
            assertThatIllegalArgumentException().as(address).isThrownBy(() -> new ViewerLink(address));
        }
    }

    private static Map<String, String> properties(Map<String, String> settings) throws IOException {
        return WebSettings.forQuarkus(Configuration.only(settings).settings());
    }
}
