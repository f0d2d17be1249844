package org.sonotriage.config;

import io.smallrye.common.net.Inet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.Mistake;
import org.sonotriage.delivery.Tls;

/** The settings of the pages, checked and put into Quarkus's words. */
public final class WebSettings {
    private WebSettings() {}

    /** Refuses settings that contradict each other, or would be unsafe. */
    public static Map<String, String> forQuarkus(Settings settings) throws IOException {
        Map<String, String> properties = new HashMap<>();
        listen(settings, properties);
        settings.oidc().url().ifPresent(url -> oidc(settings.oidc(), url, properties));
        return properties;
    }

    public static String address(Settings settings) {
        String scheme = settings.https() ? "https" : "http";
        String host = settings.httpHost().matches("0.0.0.0|::") ? "localhost" : settings.httpHost();
        return scheme + "://" + host + ":" + settings.httpPort() + "/";
    }

    private static void listen(Settings settings, Map<String, String> properties) throws IOException {
        boolean loopback = isLoopback(settings.httpHost());
        Mistake.unless(
                loopback || settings.https() || settings.behindProxy() || settings.plainHttp(),
                "http-host " + settings.httpHost() + " would send passwords and patient data unencrypted:"
                        + " set https, or behind-proxy if a proxy in front of it encrypts, or plain-http if only this machine can reach it");
        properties.put("quarkus.http.host", settings.httpHost());
        properties.put(
                settings.https() ? "quarkus.http.ssl-port" : "quarkus.http.port", String.valueOf(settings.httpPort()));
        if (settings.https()) {
            properties.put("quarkus.http.insecure-requests", "disabled");
            properties.put(
                    "quarkus.http.ssl.certificate.files", pem(settings.tls().certificate(), "tls.certificate"));
            properties.put(
                    "quarkus.http.ssl.certificate.key-files", pem(settings.tls().key(), "tls.key"));
            // It names what is wrong with the files in one line, which Quarkus would not.
            Tls.context(settings.tls().certificate(), settings.tls().key(), Optional.empty());
        }
        if (settings.behindProxy()) {
            properties.put("quarkus.http.proxy.proxy-address-forwarding", "true");
            properties.put("quarkus.http.proxy.enable-forwarded-host", "true");
            properties.put("quarkus.http.proxy.trusted-proxies", trustedProxies(settings));
        } else if (loopback) {
            properties.put("quarkus.http.auth.permission.metrics.policy", "permit");
        }
    }

    private static String trustedProxies(Settings settings) {
        List<String> proxies = new ArrayList<>();
        for (String typed : settings.trustedProxies()) {
            String proxy = typed.strip();
            // Quarkus wants an IPv6 address in brackets, and a network without.
            boolean bare = Inet.parseInet6Address(proxy) != null && !proxy.startsWith("[");
            Mistake.unless(
                    Inet.parseCidrAddress(proxy) != null || Inet.parseInetAddress(proxy) != null,
                    "trusted-proxies: '" + proxy + "' is not an ADDRESS or ADDRESS/BITS");
            proxies.add(bare ? "[" + proxy + "]" : proxy);
        }
        return String.join(",", proxies);
    }

    private static void oidc(Settings.Oidc oidc, URI url, Map<String, String> properties) {
        Mistake.unless(
                url.getHost() != null
                        && ("https".equals(url.getScheme())
                                || ("http".equals(url.getScheme()) && isLoopback(url.getHost()))),
                "oidc.url must start with https://");
        Mistake.unless(
                oidc.clientId().isPresent() && oidc.clientSecret().isPresent(),
                "oidc.url needs oidc.client-id and oidc.client-secret");
        String secret = oidc.clientSecret().orElseThrow();
        // Left to itself, each replica would make up a key for its cookies, and fail on another's.
        String cookieKey = DigestUtils.sha256Hex(secret).substring(0, 32);
        properties.putAll(Map.of(
                "quarkus.oidc.tenant-enabled",
                "true",
                "quarkus.oidc.auth-server-url",
                url.toString(),
                "quarkus.oidc.client-id",
                oidc.clientId().orElseThrow(),
                "quarkus.oidc.credentials.secret",
                secret,
                "quarkus.oidc.authentication.state-secret",
                cookieKey,
                "quarkus.oidc.token-state-manager.encryption-secret",
                cookieKey));
    }

    private static String pem(Optional<Path> file, String setting) {
        Path path = file.orElseThrow(() -> new Mistake("https needs " + setting));
        return path.toAbsolutePath().toString().replace(",", "\\,");
    }

    private static boolean isLoopback(String host) {
        try {
            return InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException e) {
            throw new Mistake("no address is known for " + host, e);
        }
    }
}
