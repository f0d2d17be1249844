package org.sonotriage.acceptance.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.sonotriage.Mistake;
import org.sonotriage.access.Users;
import org.sonotriage.store.postgres.EmbeddedPostgres;
import org.sonotriage.testing.Http;

/** Who may do what. */
abstract class AccessRules extends WebFixture {
    @Test
    void withNoLoginOnlyTheLoginPageAndHealthAnswer() {
        Http stranger = Http.to(service);
        Http wrongToken = Http.to(service);
        wrongToken.headers.put("Authorization", "Bearer sonotriage_wrong");
        for (String[] operation : operations("")) {
            assertThat(stranger.call(operation[0], operation[1], "").statusCode())
                    .isEqualTo(401);
            assertThat(wrongToken.call(operation[0], operation[1], "").statusCode())
                    .isEqualTo(401);
        }
        assertThat(api.json("/api/openapi?format=json")
                        .at("/components/securitySchemes/token/type")
                        .asText())
                .isEqualTo("http");
        assertThat(stranger.get("/api/openapi").statusCode()).isEqualTo(401);
        assertThat(stranger.call("POST", "/dicom-web/studies", "").statusCode()).isEqualTo(401);
        for (String path :
                List.of("/", "/studies/1", "/operations", "/access", "/password", "/unknown", "/static/../access")) {
            assertThat(stranger.get(path).headers().firstValue("Location").orElseThrow())
                    .startsWith("/login");
        }
        for (String path : List.of("/login", "/static/style.css", "/q/health/live", "/q/metrics")) {
            assertThat(stranger.get(path).statusCode()).as(path).isEqualTo(200);
        }
    }

    @Test
    void aBrowserMayKeepThisBuildsScriptsAndStylesAndNothingElse() {
        Http stranger = Http.to(service);
        String assets =
                "/assets/" + StringUtils.substringBetween(stranger.get("/login").body(), "/assets/", "/");

        assertThat(stranger.get(assets + "/static/dom.js").headers().allValues("Cache-Control"))
                .containsExactly("max-age=31536000, immutable");
        for (String path : List.of(
                "/assets/1/static/dom.js",
                assets + "/static/none.js",
                assets + "/static/../../../login",
                assets + "/login")) {
            assertThat(stranger.get(path).headers().allValues("Cache-Control"))
                    .as(path)
                    .containsExactly("no-store");
        }
    }

    @Test
    void eachRoleStaysInItsPlace() {
        Http reader = Http.to(service).logIn("reader", addUser("reader"));
        Http readersToken = administrator.token("ris", "READER");
        Http sender = administrator.token("gateway", "SENDER");

        assertThat(reader.get("/").statusCode()).isEqualTo(200);
        assertThat(readersToken.get("/api/worklist").statusCode()).isEqualTo(200);
        for (String path : List.of("/operations", "/operations/drift", "/access", "/access/audit")) {
            assertThat(reader.get(path).statusCode()).isEqualTo(403);
        }
        assertThat(reader.submit("/access/tokens", "name", "mine").statusCode()).isEqualTo(403);
        for (String[] operation : operations("Operations|Access")) {
            assertThat(readersToken.call(operation[0], operation[1], "").statusCode())
                    .isEqualTo(403);
        }
        for (String[] operation : operations("")) {
            assertThat(sender.call(operation[0], operation[1], "").statusCode()).isEqualTo(403);
        }
        assertThat(readersToken.call("POST", "/dicom-web/studies", "").statusCode())
                .isEqualTo(403);
        assertThat(sender.call("POST", "/dicom-web/studies", "").statusCode()).isNotIn(401, 403);
        await().untilAsserted(() -> assertThat(api.json("/api/audit?q=reader").findValuesAsText("subject"))
                .contains("GET /operations"));

        api.call("PUT", "/api/users/reader/role", "{'role': 'ADMINISTRATOR'}");
        assertThat(reader.get("/access").statusCode()).isEqualTo(200);
        api.call("DELETE", "/api/users/reader", "");
        api.call("DELETE", "/api/tokens/ris", "");
        assertThat(reader.get("/api/worklist").statusCode()).isEqualTo(401);
        assertThat(readersToken.get("/api/worklist").statusCode()).isEqualTo(401);
        assertThat(api.call("DELETE", "/api/users/admin", "").body()).contains("no administrator");
        assertThat(api.json("/api/users").findValuesAsText("name")).contains("admin");
    }

    @Test
    void aSessionAloneChangesNothing() {
        administrator.token("target", "READER");
        String form = "application/x-www-form-urlencoded";
        for (List<String> content : List.of(
                List.of(form, "a=b"),
                List.of(form, "csrf-token=AAAAAAAAAAAAAAAAAAAAAA"),
                List.of("Application/X-WWW-Form-Urlencoded", "a=b"),
                List.of("text/plain", "a=b"),
                List.of("", ""))) {
            assertThat(administrator
                            .send("POST", "/access/tokens/target/revoke", content.get(0), content.get(1))
                            .statusCode())
                    .as(content.toString())
                    .isEqualTo(400);
        }
        assertThat(administrator.call("DELETE", "/api/tokens/target", "").statusCode())
                .isEqualTo(400);
        assertThat(api.json("/api/tokens").findValuesAsText("name")).contains("target");

        administrator.submit("/access/tokens/target/revoke");
        assertThat(api.json("/api/tokens").findValuesAsText("name")).doesNotContain("target");
    }

    @Test
    void loginLeadsOnlyToOurOwnPagesWhichAreNeitherCachedNorFramed() throws IOException {
        Http visitor = Http.to(service);
        visitor.get("/login");
        Map.of(
                        "/operations",
                        "/operations",
                        "//other.invalid",
                        "/",
                        "/\\other.invalid",
                        "/",
                        "https://other.invalid",
                        "/")
                .forEach((next, landing) -> assertThat(
                                visitor.submit("/login", "name", "Admin ", "password", password, "next", next)
                                        .headers()
                                        .firstValue("Location"))
                        .hasValue(landing));

        HttpResponse<String> worklist = visitor.get("/");
        assertThat(worklist.headers().allValues("Cache-Control")).containsExactly("no-store");
        assertThat(worklist.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'");
        assertThat(worklist.body()).containsOnlyOnce("Research software");
        assertThat(Files.getPosixFilePermissions(folder.resolve("data/first-password")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        String key = visitor.cookies.get("sonotriage-session");
        visitor.submit("/logout");
        visitor.cookies.put("sonotriage-session", key);
        assertThat(visitor.get("/api/worklist").statusCode()).isEqualTo(401);
    }

    @Test
    void guessingIsSlowedDownAndRecordedWithoutWhatWasTyped() {
        String right = addUser("guessed");
        Http guesser = Http.to(service);
        for (int i = 0; i < 5; i++) {
            assertThat(guesser.tryLogIn("guessed", "wrong").body()).contains("is wrong");
        }
        assertThat(guesser.tryLogIn("guessed", right).body()).contains("Too many wrong passwords");
        assertThat(guesser.tryLogIn(right, "").body()).contains("is wrong");
        sql("update guess set at = at - interval '5 minutes'");
        guesser.logIn("guessed", right);

        assertThat(api.json("/api/audit?q=guessed").findValuesAsText("event"))
                .startsWith("LOGGED_IN", "LOGIN_BLOCKED", "LOGIN_FAILED");
        assertThat(api.get("/api/audit").body()).doesNotContain(right);
    }

    @Test
    void theRefreshNeitherKeepsASessionAliveNorFloodsTheTrail() {
        Http reader = Http.to(service).logIn("idle", addUser("idle"));
        String ageIt = "update session set used_at = used_at - interval '70 minutes' where name = 'idle'";
        sql(ageIt);
        reader.get("/");
        sql(ageIt);
        reader.headers.put("HX-Trigger", "live");
        assertThat(reader.get("/").statusCode()).isEqualTo(200);
        sql(ageIt);

        assertThat(reader.get("/").statusCode()).isEqualTo(303);
        assertThat(api.json("/api/audit?q=idle").findValuesAsText("event"))
                .containsExactly("SAW_WORKLIST", "LOGGED_IN", "ADDED_USER");
    }

    @Test
    void aNewPasswordEndsTheOldOneAndItsSessions() throws IOException {
        String first = addUser("changing");
        String second = "zwölf Zeichen und mehr";
        Http here = Http.to(service).logIn("changing", first);
        Http elsewhere = Http.to(service).logIn("changing", first);
        here.submit("/password", "current", first, "password", "short", "again", "short");
        assertThat(here.get("/password").body()).contains("A password has at least 12");
        here.submit("/password", "current", "wrong", "password", second, "again", second);
        assertThat(here.get("/password").body()).contains("is wrong");

        here.submit("/password", "current", first, "password", second, "again", second);
        assertThat(here.get("/").statusCode()).isEqualTo(200);
        assertThat(elsewhere.get("/").statusCode()).isEqualTo(303);
        assertThat(elsewhere.tryLogIn("changing", first).statusCode()).isEqualTo(403);
        elsewhere.logIn("changing", second);

        String third = Users.resetPassword(
                EmbeddedPostgres.runningIn(folder.resolve("data/database")).orElseThrow(), "changing");
        assertThat(here.get("/").statusCode()).isEqualTo(303);
        here.logIn("changing", third);
        assertThatThrownBy(() -> Users.resetPassword(
                        EmbeddedPostgres.runningIn(folder.resolve("data/database"))
                                .orElseThrow(),
                        "nobody"))
                .isInstanceOf(Mistake.class);
    }

    @Test
    void aWrongRequestGetsItsCause() {
        Map.of(
                        "{'name': 'x'}", "role is missing",
                        "{'name': 'x', 'role': 'KING'}", "role is missing or has a wrong value",
                        "{'name': null, 'role': 'READER'}", "name is missing",
                        "{'name': 'token:x', 'role': 'READER'}", "A name starts with",
                        "{'name': 'x', 'role': 'SENDER'}", "Only a token",
                        "{'name': 'admin', 'role': 'READER'}", "already",
                        "{", "malformed",
                        "null", "malformed")
                .forEach((body, cause) -> assertThat(
                                api.call("POST", "/api/users", body).body())
                        .as(body)
                        .contains(cause));
        assertThat(api.call("PUT", "/api/studies/1/marks/x/verdict", "{}").body())
                .contains("agrees is missing");
        assertThat(api.get("/api/studies/999999").body()).contains("no such study");
        assertThat(administrator.get("/studies/999999").statusCode()).isEqualTo(404);
        assertThat(api.get("/api/worklist?filter=x").statusCode()).isBetween(400, 404);
        assertThat(administrator.get("/?filter=x").statusCode()).isBetween(400, 404);
    }

    private String addUser(String name) {
        return Http.json(api.call("POST", "/api/users", "{'name': '" + name + "', 'role': 'READER'}"))
                .get("secret")
                .asText();
    }

    /** Method and path of all that OpenAPI describes under matching tags, so that nothing new escapes. */
    private List<String[]> operations(String tags) {
        List<String[]> operations = new ArrayList<>();
        for (var path : api.json("/api/openapi?format=json").get("paths").properties()) {
            for (var method : path.getValue().properties()) {
                if (path.getKey().startsWith("/api/")
                        && Pattern.compile(tags)
                                .matcher(method.getValue().at("/tags/0").asText())
                                .find()) {
                    operations.add(new String[] {
                        method.getKey().toUpperCase(Locale.ROOT), path.getKey().replaceAll("\\{\\w+}", "1")
                    });
                }
            }
        }
        assertThat(operations).hasSizeGreaterThan(15);
        return operations;
    }
}
