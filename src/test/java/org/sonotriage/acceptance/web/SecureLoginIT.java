package org.sonotriage.acceptance.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.testing.Certificates;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.IdentityProvider;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Served;

/** HTTPS, a chosen first password, and an identity provider. */
class SecureLoginIT {
    private static final String PASSWORD = "chosen, with $$, ${braces}, $${more}, \\$ and a \\";

    @TempDir
    static Path folder;

    private static IdentityProvider provider;
    private static Served service;
    private static HttpClient client;

    @BeforeAll
    static void start() throws Exception {
        var certificates = new Certificates(folder.resolve("certificates"));
        client = HttpClient.newBuilder().sslContext(certificates.anonymous()).build();
        provider = new IdentityProvider();
        service = Served.start(Run.sonotriage("serve", "--data", folder.resolve("data"))
                .env("SONOTRIAGE_HTTPS", "true")
                .env("SONOTRIAGE_BEHIND_PROXY", "true")
                .env("SONOTRIAGE_TRUSTED_PROXIES", "127.0.0.1,2001:db8::/32,::1")
                .env(
                        "SONOTRIAGE_TLS_CERTIFICATE",
                        certificates.local.certificate().toString())
                .env("SONOTRIAGE_TLS_KEY", certificates.local.key().toString())
                .env("SONOTRIAGE_ADMIN_PASSWORD", PASSWORD)
                .env("SONOTRIAGE_OIDC_URL", provider.url())
                .env("SONOTRIAGE_OIDC_CLIENT_ID", IdentityProvider.CLIENT)
                .env("SONOTRIAGE_OIDC_CLIENT_SECRET", IdentityProvider.SECRET));
    }

    @AfterAll
    static void stop() {
        service.close();
        provider.close();
    }

    @Test
    void thePortSpeaksOnlyTlsAndItsCookiesStayThere() {
        assertThatThrownBy(() -> Http.to(service).get("/login")).isInstanceOf(UncheckedIOException.class);
        HttpResponse<String> login = visitor().tryLogIn("admin", PASSWORD);

        assertThat(login.headers().allValues("Set-Cookie"))
                .allMatch(cookie -> cookie.contains("; Secure; HTTPOnly"))
                .anyMatch(cookie -> cookie.matches("sonotriage-session=.*SameSite=Lax"));
        assertThat(folder.resolve("data/first-password")).doesNotExist();
    }

    @Test
    void behindAProxyMetricsNeedATokenAndTheTrailHasTheVisitorsAddress() {
        Http administrator = visitor();
        administrator.headers.put("X-Forwarded-For", "192.0.2.7");
        Http scraper = administrator.logIn("admin", PASSWORD).token("prometheus", "SENDER");

        assertThat(visitor().get("/q/metrics").statusCode()).isEqualTo(401);
        assertThat(scraper.get("/q/metrics").statusCode()).isEqualTo(200);
        assertThat(administrator.json("/api/audit?q=prometheus").findValuesAsText("address"))
                .containsExactly("192.0.2.7");
    }

    @Test
    void aPeerThatIsNoListedProxyCannotChooseItsAddress() {
        Http administrator = visitor().logIn("admin", PASSWORD);
        String token = administrator.token("direct", "READER").headers.get("Authorization");

        Run.of(Peers.program("curl"), "--insecure", "--fail", "--noproxy", "*", "--interface", "127.0.0.2")
                .with("--header", "Authorization: " + token, "--header", "X-Forwarded-For: 192.0.2.8")
                .with("https://127.0.0.1:" + service.httpPort() + "/api/worklist")
                .finish()
                .succeeded();

        assertThat(administrator.json("/api/audit?q=token:direct").findValuesAsText("address"))
                .containsExactly("127.0.0.2");
    }

    @Test
    void theProvidersGroupsDecideTheRoleAndOnlyItsSignatureCounts() throws Exception {
        provider.vouchFor("reader-1", "staff", "sonotriage-reader");
        Http reader = visitor();
        HttpResponse<String> landing = follow(reader, "/login/oidc?next=" + Http.encode("/?filter=HIGH"));
        assertThat(landing.uri()).hasQuery("filter=HIGH");
        assertThat(landing.body()).contains("oidc:reader-1");
        assertThat(reader.cookies).containsOnlyKeys("sonotriage-session", "sonotriage-csrf");
        assertThat(reader.get("/operations").statusCode()).isEqualTo(403);

        provider.vouchFor("administrator-1", "sonotriage-administrator");
        Http administrator = visitor();
        assertThat(follow(administrator, "/login/oidc?next=/operations").body()).contains("Destinations");
        administrator.submit("/access/sessions/end?name=oidc:reader-1");
        assertThat(reader.get("/api/worklist").statusCode()).isEqualTo(401);

        provider.vouchFor("outsider", "ADMINISTRATOR");
        Http outsider = visitor();
        assertThat(follow(outsider, "/login/oidc").body()).contains("in neither of the groups");
        assertThat(outsider.get("/api/worklist").statusCode()).isEqualTo(401);

        provider.vouchFor("forged", "sonotriage-administrator");
        provider.signWithAnotherKey();
        Http forged = visitor();
        assertThat(follow(forged, "/login/oidc").statusCode()).isEqualTo(401);
        assertThat(forged.cookies).doesNotContainKey("sonotriage-session");
    }

    private static Http visitor() {
        return new Http(URI.create("https://127.0.0.1:" + service.httpPort()), client);
    }

    private static HttpResponse<String> follow(Http visitor, String path) {
        HttpResponse<String> response = visitor.get(path);
        for (int hops = 0; hops < 10 && response.statusCode() / 100 == 3; hops++) {
            response = visitor.get(response.headers().firstValue("Location").orElseThrow());
        }
        return response;
    }
}
