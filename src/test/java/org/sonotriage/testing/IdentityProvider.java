package org.sonotriage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.lang.JoseException;

/** An OpenID Connect provider on loopback, with the code flow and PKCE. It vouches for whomever it is told to. */
public final class IdentityProvider implements AutoCloseable {
    public static final String CLIENT = "sonotriage";
    public static final String SECRET = "a secret with a $ in it";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
    private volatile RsaJsonWebKey signingKey = key;
    private volatile Map<String, String> authorization;
    private volatile String name;
    private volatile List<String> groups;

    public IdentityProvider() throws IOException, JoseException {
        key.setKeyId("only");
        server.createContext(
                "/.well-known/openid-configuration", exchange -> answer(exchange, 200, """
                {"issuer": "URL", "authorization_endpoint": "URL/authorize", "token_endpoint": "URL/token",
                 "jwks_uri": "URL/keys"}""".replace("URL", url())));
        server.createContext("/keys", exchange -> answer(exchange, 200, new JsonWebKeySet(key).toJson()));
        server.createContext("/authorize", this::authorize);
        server.createContext("/token", this::token);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void vouchFor(String name, String... groups) {
        this.name = name;
        this.groups = List.of(groups);
    }

    public void signWithAnotherKey() throws JoseException {
        signingKey = RsaJwkGenerator.generateJwk(2048);
    }

    private void authorize(HttpExchange exchange) throws IOException {
        authorization = fields(exchange.getRequestURI().getRawQuery());
        exchange.getResponseHeaders()
                .add(
                        "Location",
                        authorization.get("redirect_uri") + "?code=granted&state="
                                + Http.encode(authorization.get("state")));
        answer(exchange, 302, "{}");
    }

    private void token(HttpExchange exchange) throws IOException {
        Map<String, String> form = fields(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        String client = "Basic " + Base64.encodeBase64String((CLIENT + ":" + SECRET).getBytes(UTF_8));
        String challenge = Base64.encodeBase64URLSafeString(DigestUtils.sha256(form.get("code_verifier")));
        if (!client.equals(exchange.getRequestHeaders().getFirst("Authorization"))
                || !challenge.equals(authorization.get("code_challenge"))) {
            answer(exchange, 400, "{\"error\": \"invalid_grant\"}");
            return;
        }
        var claims = new JwtClaims();
        claims.setIssuer(url());
        claims.setAudience(CLIENT);
        claims.setSubject("subject-of-" + name);
        claims.setIssuedAtToNow();
        claims.setExpirationTimeMinutesInTheFuture(5);
        claims.setClaim("nonce", authorization.get("nonce"));
        claims.setClaim("preferred_username", name);
        claims.setClaim("groups", groups);
        var token = new JsonWebSignature();
        token.setPayload(claims.toJson());
        token.setKey(signingKey.getPrivateKey());
        token.setKeyIdHeaderValue(key.getKeyId());
        token.setAlgorithmHeaderValue("RS256");
        try {
            answer(exchange, 200, """
                    {"id_token": "%s", "access_token": "opaque", "token_type": "Bearer", "expires_in": 300}""".formatted(token.getCompactSerialization()));
        } catch (JoseException e) {
            throw new IOException(e);
        }
    }

    private static Map<String, String> fields(String encoded) {
        return Arrays.stream(encoded.split("&"))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(field -> field[0], field -> URLDecoder.decode(field[1], UTF_8)));
    }

    private static void answer(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(json.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
