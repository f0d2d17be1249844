package org.sonotriage.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.sonotriage.delivery.Tls;

/** PEM files made by OpenSSL. */
public final class Certificates {
    public record Identity(Path certificate, Path key) {}

    /** The issuer that everyone trusts. */
    public final Path authority;

    /** For 127.0.0.1, as server or client. */
    public final Identity local;

    /** From the same issuer, for another host. */
    public final Identity elsewhere;

    /** For 127.0.0.1, signed by itself. */
    public final Identity stranger;

    private final Path folder;

    public Certificates(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toAbsolutePath();
        authority = make("authority", "-addext keyUsage=keyCertSign").certificate();
        local = issue("local", "IP:127.0.0.1");
        elsewhere = issue("elsewhere", "DNS:elsewhere.invalid");
        stranger = make("stranger", "-addext", "subjectAltName=IP:127.0.0.1");
    }

    /** Shows that identity, and trusts the authority. */
    public SSLContext context(Identity identity) throws IOException {
        return Tls.context(Optional.of(identity.certificate()), Optional.of(identity.key()), Optional.of(authority));
    }

    /** Shows no certificate, and trusts the authority. */
    public SSLContext anonymous() throws IOException {
        return Tls.context(Optional.empty(), Optional.empty(), Optional.of(authority));
    }

    /** Runs in the folder of the files, with the arguments split at spaces. */
    public void openssl(String arguments) {
        Run.of(Peers.program("openssl"))
                .with((Object[]) arguments.split(" "))
                .in(folder)
                .finish()
                .succeeded();
    }

    private Identity issue(String name, String host) {
        return make(
                name,
                "-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE",
                "-addext subjectAltName=" + host);
    }

    private Identity make(String name, String... more) {
        openssl(
                "req -x509 -days 2 -noenc -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=%s -keyout %1$s.key -out %1$s.pem %s"
                        .formatted(name, String.join(" ", more)));
        return new Identity(folder.resolve(name + ".pem"), folder.resolve(name + ".key"));
    }
}
