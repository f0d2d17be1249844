package org.sonotriage.dicom.net;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.TransferSyntax;

/**
 * C-ECHO and C-STORE as user, each on an association of its own.
 *
 * @param timeout for one whole exchange
 */
public record DicomClient(String aeTitle, Peer peer, Duration timeout) {
    private static final int CONTEXT = 1;
    private static final List<TransferSyntax> UNCOMPRESSED =
            List.of(TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN, TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN);

    private interface Request {
        Command send(Association association, TransferSyntax syntax) throws IOException;
    }

    public DicomClient(String aeTitle, Peer peer) {
        this(aeTitle, peer, Duration.ofSeconds(60));
    }

    public void echo() throws IOException {
        exchange(SopClass.VERIFICATION.uid(), UNCOMPRESSED, (association, syntax) -> {
            Command echo = Command.echo(CONTEXT, SopClass.VERIFICATION.uid());
            association.send(echo);
            return echo;
        });
    }

    /** Returns only when the peer has said that it stored the object. */
    public void store(DicomFile file) throws IOException {
        boolean compressed = file.syntax().compression() != TransferSyntax.Compression.NONE;
        exchange(file.sopClassUid(), compressed ? List.of(file.syntax()) : UNCOMPRESSED, (association, syntax) -> {
            Command store = Command.store(CONTEXT, file.sopClassUid(), file.sopInstanceUid());
            association.send(store);
            association.sendDataSet(CONTEXT, DataSetWriter.write(file.dataSet(), syntax));
            return store;
        });
    }

    private void exchange(String sopClassUid, List<TransferSyntax> offered, Request request) throws IOException {
        var finished =
                new CompletableFuture<Boolean>().completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS);
        try (var socket = new Socket()) {
            // A socket's own time-out covers no write, and a stalled peer must not hold us for ever.
            var unused = finished.thenRun(() -> closeQuietly(socket));
            socket.connect(new InetSocketAddress(peer.host(), peer.port()));
            socket.setTcpNoDelay(true);
            var association = new Association(socket.getInputStream(), socket.getOutputStream());
            Command sent = request.send(association, associate(association, sopClassUid, offered));
            Status status = association
                    .receiveCommand()
                    .filter(response -> response.answers(sent))
                    .orElseThrow(() -> new DicomException("it gave no answer to the request"))
                    .status();
            release(association);
            if (status.refusesClass()) {
                throw new RefusedClassException(peer + " refused " + SopClass.titleOf(sopClassUid) + " with " + status);
            }
            if (!status.isStored()) {
                throw new DicomException("it answered " + status);
            }
        } catch (RefusedClassException e) {
            throw e;
        } catch (IOException e) {
            throw new DicomException(
                    peer + ": " + (finished.isDone() ? "no answer within " + timeout.toSeconds() + " s" : explain(e)),
                    e);
        } finally {
            finished.complete(true);
        }
    }

    private TransferSyntax associate(Association association, String sopClassUid, List<TransferSyntax> offered)
            throws IOException {
        var proposal = new PresentationContext(
                CONTEXT,
                0,
                sopClassUid,
                offered.stream().map(TransferSyntax::uid).toList());
        association.send(new Negotiation(peer.aeTitle(), aeTitle, List.of(proposal), Association.MAXIMUM_LENGTH)
                .toPdu(Pdu.ASSOCIATE_REQUEST));
        Pdu answer = association.receive();
        if (answer.type() != Pdu.ASSOCIATE_ACCEPT) {
            throw new DicomException("it rejected the association: " + Rejection.explain(answer));
        }
        var accepted = Negotiation.of(answer);
        association.keepWithin(accepted);
        var syntax = accepted.contexts().stream()
                .filter(context -> context.id() == CONTEXT && context.result() == PresentationContext.ACCEPTED)
                .flatMap(context -> context.transferSyntaxes().stream())
                .flatMap(uid -> TransferSyntax.of(uid).stream())
                .filter(offered::contains)
                .findFirst();
        if (syntax.isEmpty()) {
            release(association);
            throw new RefusedClassException(peer + " does not accept " + SopClass.titleOf(sopClassUid));
        }
        return syntax.get();
    }

    private static void release(Association association) {
        try {
            association.send(Pdu.empty(Pdu.RELEASE_REQUEST));
            association.receive();
        } catch (IOException e) {
            // The outcome is known by now, and a peer that just hangs up does not change it.
        }
    }

    private static String explain(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "the host name is not known";
        }
        return failure instanceof EOFException ? "it closed the connection" : String.valueOf(failure.getMessage());
    }

    private static void closeQuietly(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // The exchange that is waiting on this socket reports the failure.
        }
    }
}
