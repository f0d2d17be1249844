package org.sonotriage.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.net.ssl.SSLContext;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** JSON by POST. The signature covers the time of the try too, so that a receiver can refuse a replay. */
public final class WebhookDestination implements Destination {
    private final HttpEndpoint endpoint;
    private final byte[] secret;
    private final Clock clock;

    public WebhookDestination(URI url, String secret, SSLContext tls, Clock clock) {
        if (secret.isEmpty()) {
            throw new IllegalArgumentException("a webhook needs a secret to sign with");
        }
        this.endpoint = new HttpEndpoint(url, tls);
        this.secret = secret.getBytes(UTF_8);
        this.clock = clock;
    }

    @Override
    public void deliver(Parcel parcel) throws IOException {
        byte[] json = parcel.bytes();
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        Mac mac = HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, secret);
        mac.update((timestamp + ".").getBytes(UTF_8));
        String signature = "sha256=" + HexFormat.of().formatHex(mac.doFinal(json));
        var headers = Map.of(
                "Content-Type",
                "application/json",
                "Sonotriage-Timestamp",
                timestamp,
                "Sonotriage-Signature",
                signature);
        HttpEndpoint.Answer answer = endpoint.post(headers, new ByteArrayInputStream(json), json.length);
        if (!answer.isSuccess()) {
            throw endpoint.failure(answer);
        }
    }

    @Override
    public void test() throws IOException {
        endpoint.connect();
    }

    @Override
    public String toString() {
        return endpoint.toString();
    }
}
