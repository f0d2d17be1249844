package org.sonotriage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One visitor to the service, with cookies of their own. It follows no redirect by itself. */
public final class Http {
    public final Map<String, String> cookies = new HashMap<>();
    public final Map<String, String> headers = new HashMap<>();

    private final URI base;
    private final HttpClient client;

    public Http(URI base, HttpClient client) {
        this.base = base;
        this.client = client;
    }

    public static Http to(Served service) {
        return new Http(URI.create("http://127.0.0.1:" + service.httpPort()), HttpClient.newHttpClient());
    }

    public static String firstPassword(Path data) throws IOException {
        return Files.readString(data.resolve("first-password")).strip();
    }

    public static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }

    public HttpResponse<String> tryLogIn(String name, String password) {
        get("/login");
        return submit("/login", "name", name, "password", password);
    }

    public Http logIn(String name, String password) {
        assertThat(tryLogIn(name, password).statusCode()).isEqualTo(303);
        return this;
    }

    /** An administrator issues a token, and gets a program that uses it. */
    public Http token(String name, String role) {
        String page = submit("/access/tokens", "name", name, "role", role).body();
        var program = new Http(base, client);
        program.headers.put("Authorization", "Bearer " + page.replaceAll("(?s).*>(sonotriage_\\w+)<.*", "$1"));
        return program;
    }

    public HttpResponse<String> get(String path) {
        return send("GET", path, "", "");
    }

    public JsonNode json(String path) {
        return json(get(path));
    }

    /** With JSON, in which single quotes stand for double. */
    public HttpResponse<String> call(String method, String path, String json) {
        return send(method, path, json.isEmpty() ? "" : "application/json", json.replace('\'', '"'));
    }

    /** A form with its CSRF token. Names and values alternate. */
    public HttpResponse<String> submit(String path, String... fields) {
        String body = IntStream.range(0, fields.length / 2)
                .mapToObj(i -> "&" + fields[2 * i] + "=" + encode(fields[2 * i + 1]))
                .collect(Collectors.joining("", "csrf-token=" + cookies.get("sonotriage-csrf"), ""));
        return send("POST", path, "application/x-www-form-urlencoded", body);
    }

    public HttpResponse<String> send(String method, String path, String type, String body) {
        var request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Run.PATIENCE)
                .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
        headers.forEach(request::header);
        if (!type.isEmpty()) {
            request.header("Content-Type", type);
        }
        if (!cookies.isEmpty()) {
            request.header(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        try {
            HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            response.headers().allValues("Set-Cookie").stream()
                    .map(header -> HttpCookie.parse(header).get(0))
                    .forEach(cookie -> cookies.compute(
                            cookie.getName(), (name, old) -> cookie.hasExpired() ? null : cookie.getValue()));
            return response;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static JsonNode json(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        try {
            return new ObjectMapper().readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
