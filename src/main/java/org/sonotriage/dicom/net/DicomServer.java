package org.sonotriage.dicom.net;

import static java.lang.System.Logger.Level.WARNING;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.sonotriage.dicom.data.DicomException;

/** Listens for associations, and gives each a thread. */
public final class DicomServer implements Closeable {
    private static final System.Logger LOG = System.getLogger(DicomServer.class.getName());
    private static final int MAXIMUM_ASSOCIATIONS = 128;
    private static final Duration TO_ASSOCIATE = Duration.ofSeconds(30);

    /** Some scanners hold one association open for a whole examination. */
    private static final Duration IDLE = Duration.ofMinutes(30);

    private final ServerSocket listener;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    private DicomServer(ServerSocket listener) {
        this.listener = listener;
    }

    /** Takes the port. Callers wait in the backlog until {@link #start}. */
    public static DicomServer bind(InetSocketAddress address) throws IOException {
        try {
            return new DicomServer(new ServerSocket(address.getPort(), MAXIMUM_ASSOCIATIONS, address.getAddress()));
        } catch (BindException e) {
            throw new IOException("cannot listen on DICOM port " + address.getPort() + ": " + e.getMessage(), e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void start(StorageService service) {
        startThread("dicom-listener", () -> {
            while (!listener.isClosed()) {
                acceptOne(service);
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void acceptOne(StorageService service) {
        try {
            Socket socket = listener.accept();
            if (connections.size() >= MAXIMUM_ASSOCIATIONS) {
                try (socket) {
                    Rejection.TOO_BUSY.toPdu().write(socket.getOutputStream());
                }
                throw new DicomException(MAXIMUM_ASSOCIATIONS + " associations are open already");
            }
            connections.add(socket);
            startThread("dicom-association", () -> serve(socket, service));
        } catch (IOException e) {
            warn("A DICOM connection was turned away: " + e.getMessage());
        }
    }

    private void serve(Socket socket, StorageService service) {
        try (socket) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) TO_ASSOCIATE.toMillis());
            var association = new Association(socket.getInputStream(), socket.getOutputStream());
            try {
                Pdu first = association.receive();
                socket.setSoTimeout((int) IDLE.toMillis());
                new Acceptor(association, service).serve(first, socket.getInetAddress());
            } catch (DicomException e) {
                warn("Aborted the association with " + socket.getInetAddress().getHostAddress() + ": "
                        + e.getMessage());
                association.send(Pdu.empty(Pdu.ABORT));
            }
        } catch (EOFException e) {
            // Port probes, and senders that hang up without a release. Nothing unanswered was kept.
        } catch (IOException e) {
            warn("Lost the association with " + socket.getInetAddress().getHostAddress() + ": " + e.getMessage());
        } finally {
            connections.remove(socket);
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
