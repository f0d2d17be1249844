package org.sonotriage.acceptance.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;

/** Each test starts on the worklist, as the administrator, and must leave no error in the browser's console. */
abstract class InChromium extends WebFixture {
    private static Playwright playwright;
    private static Browser browser;

    private final List<String> complaints = new ArrayList<>();
    Page page;

    @BeforeAll
    static void launch() {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(Peers.program("chromium")))
                        .setArgs(
                                List.of("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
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

    /** Brings the page's own next refresh forward. */
    void refresh() {
        page.waitForResponse(
                        response -> response.request().headers().containsKey("hx-trigger"),
                        () -> page.clock().runFor(5000))
                .finished();
    }

    Locator button(String label) {
        return page.locator("button:text-is('" + label + "')");
    }

    Locator row(String table, String text) {
        return page.locator(table + " tr:has-text('" + text + "')");
    }

    Locator banner(String text) {
        return page.locator(".banner:has-text('" + text + "')");
    }

    /** For a person to look at. */
    void screenshot(String name) {
        page.screenshot(
                new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of("target/screenshots", name + ".png")));
    }
}
