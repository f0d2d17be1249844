package org.sonotriage.web;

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
import org.sonotriage.access.FirstUser;
import org.sonotriage.access.Users;
import org.sonotriage.delivery.Tls;
import org.sonotriage.workflow.Settings;
import org.sonotriage.worklist.ViewerLink;

/** Our settings in Quarkus's words. */
public final class WebSetup {
    private WebSetup() {}

    /** Refuses settings that contradict each other, or would be unsafe. */
    public static Map<String, String> quarkusProperties(Settings settings) throws IOException {
        checkPages(settings);
        Map<String, String> properties = new HashMap<>();
        listen(settings, properties);
        firstUser(settings, properties);
        if (settings.oidc().url().isPresent()) {
            oidc(settings.oidc(), settings.oidc().url().get(), properties);
        }

        return properties;
    }

    public static Path firstPasswordFile(Settings settings) {
        return settings.data().resolve("first-password").toAbsolutePath();
    }

    private static void checkPages(Settings settings) throws IOException {
        try {
            settings.viewerUrl().ifPresent(ViewerLink::new);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        require(
                0 <= settings.leastHighShare()
                        && settings.leastHighShare() < settings.mostHighShare()
                        && settings.mostHighShare() <= 1,
                "least-high-share must be below most-high-share, and both between 0 and 1");
        require(!settings.worklistExpiry().isZero(), "worklist-expiry must be more than 0");
    }

    private static void listen(Settings settings, Map<String, String> properties) throws IOException {
        boolean loopback = isLoopback(settings.httpHost());
        require(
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

    private static String trustedProxies(Settings settings) throws IOException {
        List<String> proxies = new ArrayList<>();
        for (String typed : settings.trustedProxies()) {
            String proxy = typed.strip();
            // Quarkus wants an IPv6 address in brackets, and a network without.
            boolean bare = Inet.parseInet6Address(proxy) != null && !proxy.startsWith("[");
            require(
                    Inet.parseCidrAddress(proxy) != null || Inet.parseInetAddress(proxy) != null,
                    "trusted-proxies: '" + proxy + "' is not an ADDRESS or ADDRESS/BITS");
            proxies.add(bare ? "[" + proxy + "]" : proxy);
        }
        return String.join(",", proxies);
    }

    private static void firstUser(Settings settings, Map<String, String> properties) throws IOException {
        require(
                settings.adminPassword().map(Users::isFitPassword).orElse(true),
                "admin-password must have " + Users.PASSWORD_RULE);
        settings.adminPassword().ifPresent(password -> properties.put(FirstUser.PASSWORD_PROPERTY, password));
        properties.put(FirstUser.FILE_PROPERTY, firstPasswordFile(settings).toString());
    }

    private static void oidc(Settings.Oidc oidc, URI url, Map<String, String> properties) throws IOException {
        require(
                url.getHost() != null
                        && ("https".equals(url.getScheme())
                                || ("http".equals(url.getScheme()) && isLoopback(url.getHost()))),
                "oidc.url must start with https://");
        require(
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

    private static String pem(Optional<Path> file, String setting) throws IOException {
        Path path = file.orElseThrow(() -> new IOException("https needs " + setting));
        return path.toAbsolutePath().toString().replace(",", "\\,");
    }

    private static boolean isLoopback(String host) throws IOException {
        try {
            return InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException e) {
            throw new IOException("no address is known for " + host, e);
        }
    }

    private static void require(boolean condition, String otherwise) throws IOException {
        if (!condition) {
            throw new IOException(otherwise);
        }
    }
}
