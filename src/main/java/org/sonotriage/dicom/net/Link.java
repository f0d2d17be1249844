package org.sonotriage.dicom.net;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateExpiredException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import jdk.net.ExtendedSocketOptions;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A TCP connection, with or without TLS, that is cut at a deadline. A socket's own time-out covers no write, and
 * starts afresh with each byte that drips in.
 */
public final class Link implements Closeable {
    private static final Duration TO_CLOSE = Duration.ofSeconds(1);
    private static final ScheduledExecutorService TIMER = timer();

    private final Socket tcp;
    private Socket socket;
    private Future<?> deadline = CompletableFuture.completedFuture(null);
    private volatile @Nullable Duration exceeded;

    Link(Socket tcp) {
        this.tcp = tcp;
        this.socket = tcp;
    }

    /** The time-out runs on, until {@link #allow} replaces it. The name is for the message of a failure. */
    public static Link to(String name, String host, int port, @Nullable SSLContext tls, Duration timeout)
            throws UnreachableException {
        var link = new Link(new Socket());
        link.allow(timeout);
        try {
            link.tcp.connect(new InetSocketAddress(host, port));
            link.tune();
            if (tls != null) {
                link.secure(tls.getSocketFactory().createSocket(link.tcp, host, port, true), asClient());
            }
            return link;
        } catch (IOException e) {
            String why = name + ": " + link.explain(e);
            link.close();
            throw new UnreachableException(why, e);
        }
    }

    /** TLS 1.2 or later, to a server whose certificate holds the name that was called. */
    public static SSLParameters asClient() {
        SSLParameters parameters = currentProtocols();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        return parameters;
    }

    /** Keepalives find a peer that was switched off or unplugged, in two minutes. */
    void tune() throws IOException {
        tcp.setTcpNoDelay(true);
        tcp.setKeepAlive(true);
        if (tcp.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            tcp.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 60);
            tcp.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 10);
            tcp.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 6);
        }
    }

    void acceptTls(SSLContext tls, boolean mutual) throws IOException {
        int first = tcp.getInputStream().read();
        if (first < 0) {
            throw new EOFException();
        }
        if (first == Pdu.ASSOCIATE_REQUEST) {
            throw new IOException("it speaks DICOM without TLS");
        }
        SSLParameters parameters = currentProtocols();
        parameters.setNeedClientAuth(mutual);
        var consumed = new ByteArrayInputStream(new byte[] {(byte) first});
        secure(tls.getSocketFactory().createSocket(tcp, consumed, true), parameters);
    }

    public InputStream in() throws IOException {
        return socket.getInputStream();
    }

    public OutputStream out() throws IOException {
        return socket.getOutputStream();
    }

    /** Moves the deadline to this long from now. */
    public void allow(Duration time) {
        deadline.cancel(false);
        deadline = TIMER.schedule(
                () -> {
                    exceeded = time;
                    cut();
                },
                time.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** From any thread. Closing the TLS layer instead would wait for a stalled write. */
    void cut() {
        IOUtils.closeQuietly(tcp);
    }

    public String explain(IOException failure) {
        Duration time = exceeded;
        return time != null ? "no answer within " + time.toSeconds() + " s" : describe(failure);
    }

    /** A failure of the network or of TLS, in words for an administrator. */
    public static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException || cause instanceof UnresolvedAddressException) {
                return "the host name is not known";
            }
            if (cause instanceof CertPathBuilderException) {
                return "its certificate is not trusted: add its issuer to the trusted certificates";
            }
            if (cause instanceof CertificateExpiredException) {
                return "its certificate has expired";
            }
        }
        if (failure instanceof ConnectException) {
            return Objects.requireNonNullElse(failure.getMessage(), "Connection refused")
                    + ": check the host and port, and that it is running";
        }
        if (failure instanceof SSLException) {
            return "TLS failed (" + failure.getMessage()
                    + "): check that both sides use TLS, and the certificates and the names in them";
        }
        return failure instanceof EOFException ? "it closed the connection" : String.valueOf(failure.getMessage());
    }

    /** Closing with input unread would reset the connection, which can take the last answer with it. */
    void awaitHangUp() {
        allow(TO_CLOSE);
        try {
            socket.shutdownOutput();
            in().transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // It is gone already, or has had its time.
        }
    }

    @Override
    public String toString() {
        return tcp.isConnected() ? tcp.getInetAddress().getHostAddress() : "no one";
    }

    @Override
    public void close() {
        allow(TO_CLOSE);
        IOUtils.closeQuietly(socket, tcp);
        deadline.cancel(false);
    }

    private void secure(Socket layered, SSLParameters parameters) throws IOException {
        var secured = (SSLSocket) layered;
        socket = secured;
        secured.setSSLParameters(parameters);
        secured.startHandshake();
    }

    private static ScheduledExecutorService timer() {
        var timer = new ScheduledThreadPoolExecutor(1, work -> {
            var thread = new Thread(work, "link-deadlines");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    private static SSLParameters currentProtocols() {
        return new SSLParameters(null, new String[] {"TLSv1.3", "TLSv1.2"});
    }
}
