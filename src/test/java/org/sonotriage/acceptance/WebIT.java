package org.sonotriage.acceptance;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.Mistake;
import org.sonotriage.access.Users;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Picture;
import org.sonotriage.store.postgres.EmbeddedPostgres;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Served;

/** The pages and the API of one service. Its PACS is down unless a test starts it; its archive is a folder. */
class WebIT {
    private static final int PACS_PORT = Run.freePort();

    @TempDir
    static Path folder;

    private static Served service;
    private static Connection database;
    private static String password;
    private static Http administrator;
    private static Http api;

    @BeforeAll
    static void start() throws IOException {
        Path data = folder.resolve("data");
        Files.writeString(Files.createDirectories(folder.resolve("config")).resolve("application.properties"), """
                sonotriage.destinations.archive.folder=archive
                sonotriage.viewer-url=https://viewer.invalid/open?study={studyUid}&order={accession}
                """);
        service = Served.start(Run.sonotriage("serve", "--data", data, "--pacs", "PACS@127.0.0.1:" + PACS_PORT)
                .in(folder));
        database = EmbeddedPostgres.runningIn(data.resolve("database"))
                .orElseThrow()
                .connect();
        password = Http.firstPassword(data);
        administrator = Http.to(service).logIn("admin", password);
        api = administrator.token("tests", "ADMINISTRATOR");
    }

    @AfterAll
    static void stop() throws SQLException {
        database.close();
        service.close();
        assertThat(service.process().output()).doesNotContain(password, "PATIENT", "Exception");
    }

    @BeforeEach
    void emptyTheList() {
        sql("update study set closed_as_of = raised_at; delete from guess");
    }

    @Nested
    class InChromium {
        private static Playwright playwright;
        private static Browser browser;

        private final List<String> complaints = new ArrayList<>();
        private Page page;

        @BeforeAll
        static void launch() {
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(Path.of(Peers.program("chromium")))
                            .setArgs(List.of(
                                    "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
            PlaywrightAssertions.setDefaultAssertionTimeout((double) Run.PATIENCE.toMillis());
        }

        @AfterAll
        static void quit() {
            playwright.close();
        }

        @BeforeEach
        void logIn() {
            page = browser.newPage(new Browser.NewPageOptions().setBaseURL("http://127.0.0.1:" + service.httpPort()));
            page.onPageError(complaints::add);
            page.onConsoleMessage(message -> {
                if (message.text().contains("Content Security Policy")) {
                    complaints.add(message.text());
                }
            });
            page.onDialog(Dialog::accept);
            page.clock().install();
            page.navigate("/");
            page.getByLabel("Name").fill("admin");
            page.getByLabel("Password").fill(password);
            page.keyboard().press("Enter");
            assertThat(page).hasTitle("Worklist · Sonotriage");
        }

        @AfterEach
        void close() {
            page.close();
            assertThat(complaints).isEmpty();
        }

        @Test
        void anUrgentStudyArrivesOnTopAndIsOpenedJudgedAndClosedFromTheKeyboard() throws IOException {
            assertThat(page.locator(".empty")).containsText("Nothing is waiting");
            analysed(send("PATIENT^Earlier", "A-1", Scans.PLAIN));
            refresh();
            page.getByLabel("Select PATIENT, Earlier").check();
            String uid = send("PATIENT^Urgent", "A-2", Scans.PLAIN, Scans.MASS);
            analysed(uid);
            refresh();

            assertThat(page.locator("tbody .name")).hasText(new String[] {"PATIENT, Urgent", "PATIENT, Earlier"});
            assertThat(page.getByLabel("Select PATIENT, Earlier")).isChecked();
            Locator top = page.locator("tbody tr").first();
            assertThat(top).containsText(Pattern.compile("high.*\\d%.* mm.*Analysed 2 of 2", Pattern.DOTALL));
            assertThat(top.locator("img")).hasJSProperty("naturalWidth", 144);
            assertThat(top.getByText("Viewer"))
                    .hasAttribute("href", "https://viewer.invalid/open?study=" + uid + "&order=A-2");

            page.keyboard().press("k");
            page.keyboard().press("Enter");
            assertThat(page.locator("figure img")).hasCount(2);
            assertThat(page.locator(".marked img")).hasJSProperty("naturalWidth", Scans.MASS.width());
            assertThat(page.locator("polygon")).isVisible();
            assertThat(page.locator(".description")).containsText("Irregular, not parallel, not circumscribed");
            page.waitForLoadState();
            page.keyboard().press("o");
            assertThat(page.locator("polygon")).isHidden();

            button("Disagree").click();
            assertThat(page.locator(".verdict small")).hasText("admin disagrees");
            button("Agree").click();
            assertThat(button("Agree")).hasAttribute("aria-pressed", "true");
            assertThat(api.get("/api/verdicts.csv").body().lines().filter(line -> line.contains(uid)))
                    .singleElement()
                    .asString()
                    .contains(",admin,agree," + uid + ",A-2,");

            page.keyboard().press("c");
            assertThat(page.locator(".summary")).containsText("Closed by admin");
            page.navigate("/");
            page.getByLabel("Select all").check();
            button("Close selected").click();
            assertThat(page.locator("#notices")).hasText("Closed 1 study.");
            assertThat(page.locator(".empty")).isVisible();

            page.getByLabel("Search").fill("urge");
            assertThat(page.locator("tbody .name")).hasText(new String[] {"PATIENT, Urgent"});
            refresh();
            assertThat(page.locator("tbody .name")).hasText(new String[] {"PATIENT, Urgent"});
        }

        @Test
        void aFailedDeliveryIsShownGivenUpAndRetried() throws IOException {
            String uid = send("PATIENT^Undelivered", "B-1", Scans.PLAIN);
            long id = rowOnce(uid, row -> !row.get("receiving").asBoolean())
                    .get("id")
                    .asLong();
            sql(
                    "update outbox set queued_at = now() - interval '1 hour' where outcome is null and destination = 'main'");
            page.navigate("/operations");
            assertThat(page.locator(".warning").first()).containsText("Deliveries to main have been stalled");
            Locator pacs = row("#destinations", "PACS@");
            pacs.getByText("Test connection").click();
            assertThat(page.locator("#notices")).containsText(Pattern.compile("test failed.*refused"));
            assertThat(page.locator(".plot")).not().hasCount(0);
            pacs.getByText("Give up all").click();
            assertThat(pacs).containsText("Nothing waits");

            Path received = Files.createDirectories(folder.resolve("pacs"));
            try (Run running = Run.of(Peers.program("storescp"), "-od", received, PACS_PORT)
                    .start()) {
                await().atMost(Run.PATIENCE)
                        .until(() -> Http.json(api.call("POST", "/api/destinations/main/test", ""))
                                .get("reachable")
                                .asBoolean());
                row("#dropped", "B-1").getByText("Retry").click();
                await().atMost(Run.PATIENCE)
                        .untilAsserted(() -> assertThat(api.json("/api/studies/" + id)
                                        .get("deliveries")
                                        .findValuesAsText("state"))
                                .as(running.output())
                                .containsExactly("DELIVERED", "DELIVERED"));
            }
            page.navigate("/studies/" + id);
            Path download = page.waitForDownload(() ->
                            row(".deliveries", "main").getByText("Download").click())
                    .path();
            assertThat(received.resolve("SRc." + DicomFile.read(download).sopInstanceUid()))
                    .exists();
        }

        @Test
        void aConflictStaysOnTheListUntilItIsSettled() throws IOException {
            DataSet image = new Scanner("PATIENT-WRONG", "US BREAST").capture(Scans.PLAIN, Phantom.SPACING_MM);
            String uid = image.text(Tag.STUDY_INSTANCE_UID);
            service.send(image);
            long wrong = rowOnce(uid, row -> !row.get("receiving").asBoolean())
                    .get("id")
                    .asLong();
            await().atMost(Run.PATIENCE)
                    .until(() -> api.json("/api/studies/" + wrong)
                            .findValuesAsText("state")
                            .contains("DELIVERED"));
            service.send(image.put(Tag.PATIENT_ID, "PATIENT-RIGHT").put(Tag.PATIENT_NAME, "PATIENT-RIGHT"));
            rowOnce(uid, row -> row.get("state").asText().equals("HELD"));
            sql("update study set closed_as_of = raised_at, raised_at = now() - interval '9 days' where uid = '" + uid
                    + "'");

            page.reload();
            assertThat(page.getByText("Held: patient conflict")).hasCount(2);
            page.navigate("/operations");
            button("Settle").click();
            assertThat(page.locator("#notices")).containsText("Choose at least one");
            page.getByLabel("Keep PATIENT-RIGHT").check();
            button("Settle").click();

            assertThat(page.locator("#removals"))
                    .containsText(Pattern.compile("PATIENT-WRONG.*archive", Pattern.DOTALL));
            assertThat(api.json("/api/studies/" + wrong).at("/study/state").asText())
                    .isEqualTo("DISCARDED");
            assertThat(api.json("/api/audit?q=" + uid).findValuesAsText("detail"))
                    .contains("discarded study " + wrong);
        }

        @Test
        void hostileTextStaysText() throws IOException {
            String name = "<img src=x onerror=alert(1)>{inject:csrf}\"'|~&";
            String formula = "=1+1&x=\"<b>";
            DataSet image = new Scanner(name, "BREAST " + name)
                    .capture(Scans.MASS, Phantom.SPACING_MM)
                    .put(Tag.ACCESSION_NUMBER, formula)
                    .put(Tag.MANUFACTURER, name);
            service.send(image);
            long id = analysed(image.text(Tag.STUDY_INSTANCE_UID)).get("id").asLong();

            for (String path : List.of("/?q=" + Http.encode(name), "/studies/" + id)) {
                page.navigate(path);
                assertThat(page.locator("#live")).containsText(name);
                assertThat(page.locator("#live")).containsText(formula);
                assertThat(page.locator("img[src=x]")).hasCount(0);
                assertThat(page.locator("[target=viewer]"))
                        .hasAttribute("href", Pattern.compile("&order=%3D1%2B1%26x%3D%22%3Cb%3E$"));
            }
            button("Agree").click();
            assertThat(page.locator(".verdict small")).isVisible();
            assertThat(api.get("/api/verdicts.csv").body()).contains(",\"'=1+1&x=\"\"<b>\",");
            page.navigate("/operations");
            assertThat(page.locator("#drift")).containsText("<img src=x");
            assertThat(page.locator("img[src=x]")).hasCount(0);
        }

        @Test
        void aClickDoesNotCloseAStudyThatHasJustSlidUnderIt() {
            insert("meant", "ROUTINE", "1 hour");
            page.reload();
            page.clock().setFixedTime(System.currentTimeMillis());
            insert("arrived", "HIGH", "0 minutes");
            refresh();
            assertThat(page.locator("tbody tr")).hasCount(2);
            button("Close").first().click();

            page.clock().setFixedTime(System.currentTimeMillis() + 1000);
            button("Close").last().click();
            assertThat(page.locator("tbody .order")).hasText(new String[] {"arrived"});
        }

        @Test
        void aPageThatCannotUpdateSaysSoAndAnEndedSessionLeavesIt() {
            page.route("**/*", Route::abort);
            page.clock().runFor(5000);
            assertThat(page.locator("#stale")).isVisible();
            page.unrouteAll();
            refresh();
            assertThat(page.locator("#stale")).isHidden();

            sql("delete from session where started_at = (select max(started_at) from session)");
            page.clock().runFor(5000);
            assertThat(page).hasTitle("Log in · Sonotriage");
        }

        /** Brings the page's own next refresh forward. */
        private void refresh() {
            page.waitForResponse(
                            response -> response.request().headers().containsKey("hx-trigger"),
                            () -> page.clock().runFor(5000))
                    .finished();
        }

        private Locator button(String label) {
            return page.locator("button:text-is('" + label + "')");
        }

        private Locator row(String table, String text) {
            return page.locator(table + " tr:has-text('" + text + "')");
        }
    }

    @Nested
    class Lists {
        @Test
        void anUnfinishedStudyHasNoResultsFile() {
            insert("unfinished", "UNASSESSED", "0 minutes");
            sql(
                    "insert into image (study_id, spool_name, sha256, declared_breast, caller, received_at, due_at) select id, 'unfinished', '', false, '', now(), 'infinity' from study where accession = 'unfinished'");
            String id = administrator
                    .json("/api/worklist?q=unfinished")
                    .findValue("id")
                    .asText();

            assertThat(administrator.get("/api/studies/" + id + "/results.json").body())
                    .contains("still wait");
            sql("delete from image where spool_name = 'unfinished'");
        }

        @Test
        void highComesFirstThenTheOverdueAndPriorsLast() {
            insert("prior-high", "HIGH", "30 hours");
            insert("prior-routine", "ROUTINE", "40 hours");
            insert("routine", "ROUTINE", "3 hours");
            insert("unassessed", "UNASSESSED", "2 hours");
            insert("medium-new", "MEDIUM", "1 minute");
            insert("medium-old", "MEDIUM", "1 hour");
            insert("medium-worst", "MEDIUM", "0 minutes");
            insert("overdue-medium", "MEDIUM", "5 hours");
            insert("overdue-routine", "ROUTINE", "71 hours");
            insert("high", "HIGH", "0 minutes");
            insert("overdue-high", "HIGH", "6 hours");
            insert("thyroid", "NOT_APPLICABLE", "5 hours");
            insert("expired", "HIGH", "73 hours");
            sql("update study set prior = true where accession like 'prior-%'");
            sql("update study set score = 0.3 where accession in ('medium-worst', 'overdue-medium')");

            assertThat(accessions(""))
                    .containsExactly(
                            "high",
                            "overdue-high",
                            "overdue-routine",
                            "overdue-medium",
                            "medium-worst",
                            "medium-old",
                            "medium-new",
                            "unassessed",
                            "routine",
                            "prior-high",
                            "prior-routine");
            assertThat(administrator.get("/").body()).contains("To read <b>11</b>", "Medium <b>4</b>");
            assertThat(accessions("filter=MEDIUM"))
                    .containsExactly("overdue-medium", "medium-worst", "medium-old", "medium-new");
            assertThat(accessions("filter=NOT_APPLICABLE")).containsExactly("thyroid");
            assertThat(accessions("filter=CLOSED&q=expired")).containsExactly("expired");
            assertThat(accessions("filter=CLOSED&q=thyroid")).isEmpty();
        }

        @Test
        void aStudyThatBecomesMoreUrgentComesBackAndCannotBeClosedUnseen() {
            insert("rising", "ROUTINE", "1 hour");
            JsonNode seen = api.json("/api/worklist").at("/rows/0");
            assertThat(Http.json(api.call("POST", "/api/worklist/close-accession", "{'accession': 'rising'}")))
                    .hasToString("{\"closed\":1}");
            assertThat(accessions("")).isEmpty();

            sql("update study set priority = 'HIGH', raised_at = now() where accession = 'rising'");
            administrator.submit(
                    "/close",
                    "study",
                    seen.get("id") + "@" + seen.get("raisedAt").asText());

            assertThat(administrator.get("/").body()).contains("1 had changed since the page was shown");
            assertThat(accessions("")).containsExactly("rising");
            assertThat(api.call("POST", "/api/worklist/close-accession", "{'accession': ' '}")
                            .statusCode())
                    .isEqualTo(409);
        }

        @Test
        void searchIgnoresCaseAccentsAndWordOrderAndHasNoWildcards() {
            insert("s-1", "ROUTINE", "2 hours");
            insert("s-2", "ROUTINE", "1 hour");
            sql("update study set patient_name = 'MÜLLER^ZOË', patient_id = '4711' where accession = 's-1'");
            sql("update study set patient_name = 'ИВАНОВА^Анна', patient_id = '5%' where accession = 's-2'");

            for (String words : List.of("muller", "Zoë, Müll", "711", "S-1")) {
                assertThat(accessions("q=" + Http.encode(words))).as(words).containsExactly("s-1");
            }
            for (String words : List.of("иванова", "%")) {
                assertThat(accessions("q=" + Http.encode(words))).as(words).containsExactly("s-2");
            }
            for (String words : List.of("_", "muller анна", "' or true --", "\0")) {
                assertThat(accessions("q=" + Http.encode(words))).as(words).isEmpty();
            }
            assertThat(api.get("/api/worklist?q=" + "x".repeat(201)).body()).contains("at most 200 characters");
        }

        @Test
        void pagesHoldEveryStudyOnceAndTooManyHighRaiseABanner() {
            List<String> sent = IntStream.range(0, 60).mapToObj(i -> "p-" + i).toList();
            assertThat(api.get("/api/warnings").body()).doesNotContain("HIGH");
            sent.forEach(accession -> insert(accession, "HIGH", "0 minutes"));

            assertThat(accessions("page=1")).isEqualTo(sent.subList(0, 50));
            assertThat(accessions("page=2")).isEqualTo(sent.subList(50, 60));
            assertThat(administrator.get("/").body()).contains("page=2", "are HIGH, more than the expected");

            sql("update study set priority = 'MEDIUM', score = id / 1e6 where accession like 'p-%'");
            assertThat(accessions("page=1")).startsWith("p-59", "p-58");
            assertThat(accessions("page=2")).endsWith("p-1", "p-0");
            sql("delete from study where accession like 'p-%'");
        }

        @Test
        void anUnfamiliarImageSaysSoAndItsStudyIsNotRoutine() throws IOException {
            JsonNode row = analysed(send("PATIENT^Disturbed", "U-1", Scans.DISTURBED));
            assertThat(row.get("priority").asText()).isEqualTo("UNASSESSED");
            assertThat(administrator.get("/studies/" + row.get("id")).body())
                    .contains(">Unfamiliar<", "Analysed, no mark");
        }

        @Test
        void eachImageThatWasNotAnalysedHasItsReasonAndNoPathIsShown() throws IOException {
            var scanner = new Scanner("PATIENT-UNSTATED", "US");
            service.send(scanner.capture(Scans.PLAIN, null).put(Tag.BODY_PART_EXAMINED, ""));
            JsonNode row = analysed(scanner.studyUid());
            String study = "/studies/" + row.get("id");
            assertThat(row.get("priority").asText()).isEqualTo("NOT_APPLICABLE");
            assertThat(administrator.get(study).body()).contains("Skipped", "Nothing in the header says breast");
            assertThat(administrator.get("/operations").body()).contains("PATIENT-UNSTATED", "SONOTRIAGE_BR");

            assertThat(api.call("POST", "/api" + study + "/reanalyse?asBreast=true", "")
                            .statusCode())
                    .isEqualTo(204);
            rowOnce(scanner.studyUid(), now -> now.get("priority").asText().equals("ROUTINE"));
            service.send(scanner.capture(Scans.PLAIN, null).put(Tag.PIXEL_DATA, Vr.OB, new byte[10]));
            rowOnce(scanner.studyUid(), now -> now.get("priority").asText().equals("UNASSESSED"));

            assertThat(api.json("/api" + study + "/results.json").findValuesAsText("status"))
                    .containsExactly("ANALYSED", "FAILED");
            String failed =
                    "/api" + study + "/images/" + api.json("/api" + study).at("/images/1/id");
            assertThat(api.get(failed + "/frames/1.png").body()).contains("no such image");
            assertThat(api.json("/api/operations").at("/failures/0/reasons")).hasSize(1);
            for (String path : List.of(study, "/api" + study, "/api" + study + "/results.json", "/operations")) {
                assertThat(administrator.get(path).body()).doesNotContain("spool", "normal");
            }
            assertThat(api.call("POST", "/api" + study + "/discard", "").statusCode())
                    .isEqualTo(200);
            assertThat(api.call("POST", "/api" + study + "/discard", "").body()).contains("discarded already");
            assertThat(api.json("/api/audit?q=" + scanner.studyUid()).findValuesAsText("event"))
                    .containsExactly(
                            "DISCARDED_STUDY",
                            "DOWNLOADED_RESULT",
                            "SAW_STUDY",
                            "DOWNLOADED_RESULT",
                            "REANALYSED_STUDY",
                            "SAW_STUDY");
        }

        private List<String> accessions(String query) {
            return api.json("/api/worklist?" + query).findValuesAsText("accession");
        }
    }

    @Nested
    class Access {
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
            assertThat(stranger.call("POST", "/dicom-web/studies", "").statusCode())
                    .isEqualTo(401);
            for (String path : List.of(
                    "/", "/studies/1", "/operations", "/access", "/password", "/unknown", "/static/../access")) {
                assertThat(stranger.get(path).headers().firstValue("Location").orElseThrow())
                        .startsWith("/login");
            }
            for (String path : List.of("/login", "/static/style.css", "/q/health/live", "/q/metrics")) {
                assertThat(stranger.get(path).statusCode()).as(path).isEqualTo(200);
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
            assertThat(reader.submit("/access/tokens", "name", "mine").statusCode())
                    .isEqualTo(403);
            for (String[] operation : operations("Operations|Access")) {
                assertThat(readersToken.call(operation[0], operation[1], "").statusCode())
                        .isEqualTo(403);
            }
            for (String[] operation : operations("")) {
                assertThat(sender.call(operation[0], operation[1], "").statusCode())
                        .isEqualTo(403);
            }
            assertThat(readersToken.call("POST", "/dicom-web/studies", "").statusCode())
                    .isEqualTo(403);
            assertThat(sender.call("POST", "/dicom-web/studies", "").statusCode())
                    .isNotIn(401, 403);
            await().untilAsserted(
                            () -> assertThat(api.json("/api/audit?q=reader").findValuesAsText("subject"))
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
                            method.getKey().toUpperCase(Locale.ROOT),
                            path.getKey().replaceAll("\\{\\w+}", "1")
                        });
                    }
                }
            }
            assertThat(operations).hasSizeGreaterThan(15);
            return operations;
        }
    }

    /** Returns the Study Instance UID. */
    private static String send(String patient, String accession, Picture... pictures) throws IOException {
        var scanner = new Scanner(patient, "US BREAST");
        for (Picture picture : pictures) {
            service.send(scanner.capture(picture, Phantom.SPACING_MM).put(Tag.ACCESSION_NUMBER, accession));
        }
        return scanner.studyUid();
    }

    private static JsonNode analysed(String uid) {
        return rowOnce(uid, row -> row.get("imagesWaiting").asInt() == 0);
    }

    private static JsonNode rowOnce(String uid, Predicate<JsonNode> condition) {
        return await().atMost(Run.PATIENCE)
                .until(() -> api.json("/api/worklist?filter=ALL&q=" + uid).at("/rows/0"), condition);
    }

    private static void insert(String accession, String priority, String age) {
        sql("""
                    insert into study (uid, patient_key, accession, priority, score, received_at, raised_at, touched_at)
                    values ('%1$s', '', '%1$s', '%2$s', 0.1, now() - interval '%3$s', now() - interval '%3$s', now())
                    """.formatted(accession, priority, age));
    }

    private static void sql(String commands) {
        try (var statement = database.createStatement()) {
            statement.execute(commands);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
