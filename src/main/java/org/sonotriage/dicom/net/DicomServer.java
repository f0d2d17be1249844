package org.sonotriage.dicom.net;

import static java.lang.System.Logger.Level.WARNING;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;
import org.sonotriage.dicom.data.DicomException;

/** Listens for associations, and gives each a thread. */
public final class DicomServer implements Closeable {
    private static final System.Logger LOG = System.getLogger(DicomServer.class.getName());
    private static final Duration TO_ASSOCIATE = Duration.ofSeconds(30);
    private static final Duration TO_FINISH = Duration.ofSeconds(24);

    /**
     * How callers are served.
     *
     * @param mutual callers must show a certificate that {@code tls} trusts
     */
    public record Options(
            int maxAssociations,
            Duration idleTimeout,
            @Nullable SSLContext tls,
            boolean mutual) {
        /** Some scanners hold one association open for a whole examination. */
        public static final Options DEFAULT = new Options(128, Duration.ofMinutes(30), null, false);

        public Options {
            if (maxAssociations < 1 || idleTimeout.toMillis() < 1) {
                throw new IllegalArgumentException("the number of associations and their idle time must be above 0");
            }
            if (mutual && tls == null) {
                throw new IllegalArgumentException("mutual TLS needs a certificate and a key");
            }
        }

        private Duration toAssociate() {
            return idleTimeout.compareTo(TO_ASSOCIATE) < 0 ? idleTimeout : TO_ASSOCIATE;
        }
    }

    private final ServerSocket listener;
    private final Options options;
    private final Places places;

    private DicomServer(ServerSocket listener, Options options) {
        this.listener = listener;
        this.options = options;
        this.places = new Places(options.maxAssociations());
    }

    public static DicomServer bind(InetSocketAddress address) throws IOException {
        return bind(address, Options.DEFAULT);
    }

    /** Takes the port. Callers wait in the backlog until {@link #start}. */
    public static DicomServer bind(InetSocketAddress address, Options options) throws IOException {
        try {
            int backlog = Math.max(options.maxAssociations(), Options.DEFAULT.maxAssociations());
            return new DicomServer(new ServerSocket(address.getPort(), backlog, address.getAddress()), options);
        } catch (BindException e) {
            throw new Mistake("cannot listen on DICOM port " + address.getPort() + ": " + e.getMessage(), e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void start(StorageService service) {
        service.started(places::occupancy);
        startThread("dicom-listener", () -> {
            while (!listener.isClosed()) {
                acceptOne(service);
            }
        });
    }

    /** Returns within 25 s, in which requests that are under way can finish and be answered. */
    @Override
    public synchronized void close() throws IOException {
        if (listener.isClosed()) {
            return;
        }
        listener.close();
        if (!places.close(TO_FINISH)) {
            LOG.log(WARNING, "Cut off a C-STORE that was still under way. It was not acknowledged");
        }
    }

    private void acceptOne(StorageService service) {
        try {
            Socket socket = listener.accept();
            var link = new Link(socket);
            Optional<Places.Visit> visit = places.arrive(link);
            if (visit.isEmpty()) {
                try (socket) {
                    // Under TLS the rejection would need a handshake, and so a thread.
                    if (options.tls() == null) {
                        Rejection.TOO_BUSY.toPdu().write(socket.getOutputStream());
                    }
                }
                throw new DicomException(options.maxAssociations() + " others have yet to say who they are");
            }
            try {
                startThread("dicom-association", () -> serve(link, socket.getInetAddress(), visit.get(), service));
            } catch (OutOfMemoryError e) {
                places.leave(visit.get());
                link.cut();
                throw e;
            }
        } catch (IOException | OutOfMemoryError e) {
            warn("A DICOM connection was turned away: " + e.getMessage());
        }
    }

    private void serve(Link link, InetAddress address, Places.Visit visit, StorageService service) {
        try {
            link.tune();
            link.allow(options.toAssociate());
            if (shakeHands(link, address, service)) {
                converse(link, address, visit, service);
            }
        } catch (EOFException e) {
            // Port probes, and senders that hang up without a release. Nothing unanswered was kept.
        } catch (IOException e) {
            if (!visit.wasEnded()) {
                warn("Lost the association with " + link + ": " + link.explain(e));
            }
        } finally {
            link.close();
            places.leave(visit);
        }
    }

    private boolean shakeHands(Link link, InetAddress address, StorageService service) {
        SSLContext tls = options.tls();
        try {
            if (tls != null) {
                link.acceptTls(tls, options.mutual());
            }
            return true;
        } catch (EOFException probe) {
            return false;
        } catch (IOException e) {
            // It may quote the caller's certificate.
            String why = "%.300s".formatted(link.explain(e).replaceAll("[^ -~]", "?"));
            if (!listener.isClosed()) {
                service.handshakeFailed(address, why);
            }
            return false;
        }
    }

    private void converse(Link link, InetAddress address, Places.Visit visit, StorageService service)
            throws IOException {
        var association = new Association(link.in(), link.out(), () -> link.allow(options.idleTimeout()));
        try {
            new Acceptor(association, service, places, visit).serve(association.receive(), address);
        } catch (DicomException e) {
            warn("Aborted the association with " + address.getHostAddress() + ": " + e.getMessage());
            association.send(Pdu.empty(Pdu.ABORT));
        }
        if (listener.isClosed()) {
            link.awaitHangUp();
        }
    }

    private void warn(String message) {
        if (!listener.isClosed()) {
            LOG.log(WARNING, message);
        }
    }

    private static void startThread(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }
}
