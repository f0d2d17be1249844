package org.sonotriage.delivery;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.impl.KeyStoreHelper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.sonotriage.Mistake;

/** Who we are and whom we trust, from PEM files. What would fail every handshake is refused at once. */
public final class Tls {
    private Tls() {}

    /**
     * For either side of a connection.
     *
     * @param certificate ours, followed by its intermediate issuers
     * @param key RSA or EC, not encrypted
     * @param trusted issuers; without it, those that the JDK trusts
     */
    public static SSLContext context(Optional<Path> certificate, Optional<Path> key, Optional<Path> trusted)
            throws IOException {
        if (certificate.isPresent() != key.isPresent()) {
            throw new Mistake("a TLS certificate and its key must be given together");
        }
        try {
            var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted.isPresent() ? certificatesIn(trusted.get()) : null);
            var context = SSLContext.getInstance("TLS");
            context.init(
                    certificate.isPresent() ? identity(certificate.get(), key.orElseThrow()) : new KeyManager[0],
                    trust.getTrustManagers(),
                    null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new Mistake("TLS cannot be set up: " + e.getMessage(), e);
        }
    }

    private static KeyManager[] identity(Path certificate, Path key) throws IOException, GeneralSecurityException {
        certificatesIn(certificate);
        Buffer keyText = read(key);
        KeyStore store;
        try {
            store = KeyStoreHelper.loadKeyCert(List.of(keyText), List.of(read(certificate)));
        } catch (Exception e) {
            throw new Mistake(
                    key + " holds no unencrypted RSA or EC key in PEM form that fits the chain in " + certificate, e);
        }
        char[] password = KeyStoreHelper.DUMMY_PASSWORD.toCharArray();
        String alias = store.aliases().nextElement();
        var own = (X509Certificate) store.getCertificate(alias);
        requireCurrent(own, certificate);
        if (!matches((PrivateKey) store.getKey(alias, password), own)) {
            throw new Mistake("the key in " + key + " does not match the first certificate in " + certificate);
        }
        var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, password);
        return managers.getKeyManagers();
    }

    private static void requireCurrent(X509Certificate certificate, Path file) {
        Instant from = certificate.getNotBefore().toInstant();
        Instant until = certificate.getNotAfter().toInstant();
        if (Instant.now().isAfter(until)) {
            throw new Mistake("the certificate in " + file + " expired at " + until + ": renew it");
        }
        if (Instant.now().isBefore(from)) {
            throw new Mistake("the certificate in " + file + " is not valid before " + from + ": check the clock");
        }
    }

    private static boolean matches(PrivateKey key, X509Certificate certificate) {
        try {
            var signature =
                    Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static KeyStore certificatesIn(Path file) throws IOException {
        Buffer text = read(file);
        try {
            return KeyStoreHelper.loadCA(Stream.of(text));
        } catch (Exception e) {
            throw new Mistake(file + " holds no certificate in PEM form", e);
        }
    }

    private static Buffer read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new Mistake("the TLS file " + file + " is missing or not readable");
        }
        return Buffer.buffer(Files.readAllBytes(file));
    }
}
