package org.sonotriage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;

/** The OHIF viewer in headless Chromium, in front of an Orthanc. It can reach no other host. */
public final class Ohif implements AutoCloseable {
    private static final Path SCREENSHOTS = Path.of("target/screenshots");
    private static final Map<String, String> TYPES = Map.of(
            "js",
            "text/javascript",
            "css",
            "text/css",
            "html",
            "text/html",
            "wasm",
            "application/wasm",
            "svg",
            "image/svg+xml");

    /** The two files that, as shipped, point at outside hosts. */
    private static final Map<String, String> REPLACED = Map.of("/init-service-worker.js", "", "/app-config.js", """
            window.config = {routerBasename: null, extensions: [], modes: [], showStudyList: true, maxNumberOfWebWorkers: 1,
              investigationalUseDialog: {option: 'never'}, showWarningMessageForCrossOrigin: false, showCPUFallbackMessage: false,
              defaultDataSourceName: 'orthanc',
              dataSources: [{namespace: '@ohif/extension-default.dataSourcesModule.dicomweb', sourceName: 'orthanc',
                configuration: {name: 'orthanc', qidoRoot: '/dicom-web', wadoRoot: '/dicom-web', wadoUriRoot: '/wado',
                  imageRendering: 'wadors', thumbnailRendering: 'wadors', enableStudyLazyLoad: true,
                  omitQuotationForMultipartRequest: true, bulkDataURI: {enabled: true}}}]};""");

    private final Path dist = Peers.ohif();
    private final String chromium = Peers.program("chromium");
    private final Orthanc orthanc;
    private final HttpServer server;
    private final Playwright playwright;
    private final Browser browser;
    private Page page;

    public Ohif(Orthanc orthanc) throws IOException {
        this.orthanc = orthanc;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serveFile);
        server.createContext("/dicom-web", this::proxy);
        server.start();
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(chromium))
                        .setArgs(List.of(
                                "--use-angle=swiftshader",
                                "--enable-unsafe-swiftshader",
                                "--disable-quic",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    }

    /** Opens a study, then one of its series. */
    public void open(String studyUid, String seriesUid) {
        if (page != null) {
            page.context().close();
        }
        page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1400, 900));
        page.setDefaultTimeout((double) Run.PATIENCE.toMillis());
        page.addInitScript("localStorage.shownTours = '[\"basicViewerTour\"]'");
        page.navigate("http://127.0.0.1:" + server.getAddress().getPort() + "/viewer?StudyInstanceUIDs=" + studyUid);
        page.locator("canvas.cornerstone-canvas").first().waitFor();
        Object displaySet = page.waitForFunction(
                        "uid => services.displaySetService.getDisplaySetsForSeries(uid)[0]?.displaySetInstanceUID",
                        seriesUid)
                .jsonValue();

        page.locator("[id='thumbnail-" + displaySet + "']").dblclick();
    }

    /** Answers yes when it offers to lay a SEG over the images. */
    public void hydrate() {
        page.locator("[data-cy=yes-hydrate-btn]").click();
    }

    public Locator locator(String selector) {
        return page.locator(selector);
    }

    /** The image in the viewport as it is on screen, scaled back to the source's grid. */
    public Picture shown(String name, int columns, int rows) throws IOException {
        List<?> corners = (List<?>) page.evaluate("""
                ([columns, rows]) => {
                  const viewport = services.cornerstoneViewportService.getCornerstoneViewport(services.viewportGridService.getActiveViewportId());
                  const origin = viewport.element.getBoundingClientRect();
                  return [[-0.5, -0.5, 0], [columns - 0.5, rows - 0.5, 0]]
                    .map(index => viewport.worldToCanvas(viewport.getImageData().imageData.indexToWorld(index)))
                    .flatMap(([x, y]) => [x + origin.x, y + origin.y]);
                }""", List.of(columns, rows));
        double[] at = corners.stream()
                .mapToDouble(each -> ((Number) each).doubleValue())
                .toArray();
        return PictureFiles.read(screenshot(name))
                .crop(Box.of(at[0], at[1], at[2], at[3]))
                .resize(columns, rows);
    }

    public Path screenshot(String name) {
        Path file = SCREENSHOTS.resolve(name + ".png");
        page.screenshot(new Page.ScreenshotOptions().setPath(file));
        return file;
    }

    private void serveFile(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Path file = dist.resolve(path.substring(1)).normalize();
        file = file.startsWith(dist) && Files.isRegularFile(file) ? file : dist.resolve("index.html");
        answer(
                exchange,
                200,
                TYPES.getOrDefault(file.toString().replaceAll(".*\\.", ""), "application/octet-stream"),
                REPLACED.containsKey(path) ? REPLACED.get(path).getBytes(UTF_8) : Files.readAllBytes(file));
    }

    private void proxy(HttpExchange exchange) throws IOException {
        var pacs = (HttpURLConnection)
                orthanc.uri(exchange.getRequestURI().toString()).toURL().openConnection();
        pacs.setRequestProperty("Accept", exchange.getRequestHeaders().getFirst("Accept"));
        // Orthanc builds its links from this, and they must lead back through here.
        pacs.setRequestProperty(
                "Forwarded", "host=127.0.0.1:" + server.getAddress().getPort() + ";proto=http");
        int status = pacs.getResponseCode();
        answer(
                exchange,
                status,
                String.valueOf(pacs.getContentType()),
                status < 400 ? pacs.getInputStream().readAllBytes() : new byte[0]);
    }

    private static void answer(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        if (page != null) {
            screenshot("last");
        }
        playwright.close();
        server.stop(0);
    }
}
