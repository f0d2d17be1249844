package org.sonotriage.dicom.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.TransferSyntax;

/**
 * C-ECHO and C-STORE as user.
 *
 * @param timeout to associate, and then for each PDU
 */
public record DicomClient(
        String aeTitle,
        Peer peer,
        Duration timeout,
        @Nullable SSLContext tls) {
    private static final List<TransferSyntax> UNCOMPRESSED =
            List.of(TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN, TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN);

    private interface Request {
        Command send(Association association, int contextId, TransferSyntax syntax) throws IOException;
    }

    public DicomClient(String aeTitle, Peer peer) {
        this(aeTitle, peer, Duration.ofSeconds(60));
    }

    public DicomClient(String aeTitle, Peer peer, Duration timeout) {
        this(aeTitle, peer, timeout, null);
    }

    /** A receiver needs time to put a large object away before it answers. */
    public static Duration allowingFor(long bytes, Duration timeout) {
        return timeout.plusSeconds(bytes / (4 << 20));
    }

    public void echo() throws IOException {
        exchange(SopClass.VERIFICATION.uid(), UNCOMPRESSED, 0, (association, contextId, syntax) -> {
            Command echo = Command.echo(contextId, SopClass.VERIFICATION.uid());
            association.send(echo);
            return echo;
        });
    }

    /** PS3.10 files of one class and syntax on one association, as a scanner sends a study. */
    public void storeAll(List<byte[]> files) throws IOException {
        List<Request> requests = new ArrayList<>();
        for (byte[] file : files) {
            var content = new ByteArrayInputStream(file);
            DicomFile.Head head = DicomFile.readHead(content);
            requests.add((association, contextId, syntax) -> sendStore(association, contextId, head, content));
        }
        DicomFile.Head first = DicomFile.readHead(new ByteArrayInputStream(files.get(0)));
        exchange(first.sopClassUid(), List.of(first.syntax()), 0, requests.toArray(Request[]::new));
    }

    public void store(DicomFile file) throws IOException {
        byte[] bytes = file.toBytes();
        store(new ByteArrayInputStream(bytes), bytes.length);
    }

    /**
     * Streams a PS3.10 file's data set as it is, unless the peer takes only another uncompressed syntax. Returns only
     * when the peer has said that it stored the object.
     */
    public void store(InputStream file, long size) throws IOException {
        DicomFile.Head head = DicomFile.readHead(file);
        boolean convertible =
                head.syntax().compression() == TransferSyntax.Compression.NONE && size <= Limits.CONVERTED_BYTES;
        List<TransferSyntax> offered = Stream.concat(
                        Stream.of(head.syntax()), convertible ? UNCOMPRESSED.stream() : Stream.of())
                .distinct()
                .toList();
        exchange(head.sopClassUid(), offered, size, (association, contextId, syntax) -> {
            InputStream dataSet = syntax == head.syntax() ? padded(file, syntax, size) : converted(head, file, syntax);
            return sendStore(association, contextId, head, dataSet);
        });
    }

    private static Command sendStore(Association association, int contextId, DicomFile.Head head, InputStream dataSet)
            throws IOException {
        Command store = Command.store(contextId, head.sopClassUid(), head.sopInstanceUid());
        association.send(store);
        association.sendDataSet(contextId, dataSet);
        return store;
    }

    private void exchange(String sopClassUid, List<TransferSyntax> offered, long size, Request... requests)
            throws IOException {
        Link link = Link.to(peer.toString(), peer.host(), peer.port(), tls, timeout);
        boolean associated = false;
        Status status = Status.SUCCESS;
        try {
            var association = new Association(link.in(), link.out(), () -> link.allow(timeout));
            Negotiation answer = associate(association, sopClassUid, offered);
            associated = true;
            Optional<TransferSyntax> syntax = offered.stream()
                    .filter(each -> answer.accepts(contextOf(offered.indexOf(each)), each))
                    .findFirst();
            if (syntax.isEmpty()) {
                release(association);
                throw refusal(answer, sopClassUid, offered.get(0));
            }
            for (int i = 0; i < requests.length && status.isStored(); i++) {
                Command sent = requests[i].send(association, contextOf(offered.indexOf(syntax.get())), syntax.get());
                link.allow(allowingFor(size, timeout));
                status = statusOf(sent, association);
            }
            release(association);
        } catch (RefusedClassException e) {
            throw e;
        } catch (IOException e) {
            String message = peer + ": " + link.explain(e);
            throw associated ? new DicomException(message, e) : new UnreachableException(message, e);
        } finally {
            link.close();
        }
        status.requireStored(peer.toString(), sopClassUid);
    }

    private static Status statusOf(Command request, Association association) throws IOException {
        Command response = association.receiveCommand();
        if (!response.answers(request)) {
            throw new DicomException("it gave no answer to the request");
        }
        return response.status();
    }

    /** One syntax to a context, so that the choice stays with us. */
    private Negotiation associate(Association association, String sopClassUid, List<TransferSyntax> offered)
            throws IOException {
        List<PresentationContext> proposals = IntStream.range(0, offered.size())
                .mapToObj(i -> new PresentationContext(
                        contextOf(i), 0, sopClassUid, List.of(offered.get(i).uid())))
                .toList();
        association.send(new Negotiation(peer.aeTitle(), aeTitle, proposals, Association.MAXIMUM_LENGTH)
                .toPdu(Pdu.ASSOCIATE_REQUEST));
        Pdu answer = association.receive();
        if (answer.type() != Pdu.ASSOCIATE_ACCEPT) {
            throw new DicomException("it rejected the association: " + Rejection.explain(answer));
        }
        var accepted = Negotiation.of(answer);
        association.keepWithin(accepted);
        return accepted;
    }

    private RefusedClassException refusal(Negotiation answer, String sopClassUid, TransferSyntax own) {
        boolean forSyntax = answer.contexts().stream()
                .anyMatch(context -> context.result() == PresentationContext.TRANSFER_SYNTAXES_NOT_SUPPORTED);
        return new RefusedClassException(peer + " does not accept " + SopClass.titleOf(sopClassUid)
                + (forSyntax ? " in transfer syntax " + own.uid() : ""));
    }

    private static int contextOf(int index) {
        return 2 * index + 1;
    }

    /** Files often lack the byte that makes a deflated data set even (PS3.5 A.5), and peers insist on it. */
    private static InputStream padded(InputStream dataSet, TransferSyntax syntax, long fileSize) {
        return syntax == TransferSyntax.DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN && fileSize % 2 == 1
                ? new SequenceInputStream(dataSet, new ByteArrayInputStream(new byte[1]))
                : dataSet;
    }

    private static InputStream converted(DicomFile.Head head, InputStream dataSet, TransferSyntax syntax)
            throws IOException {
        DicomFile file = DicomFile.read(head.syntax(), ByteBuffer.wrap(dataSet.readAllBytes()));
        return new ByteArrayInputStream(DataSetWriter.write(file.dataSet(), syntax));
    }

    private static void release(Association association) {
        try {
            association.send(Pdu.empty(Pdu.RELEASE_REQUEST));
            association.receive();
        } catch (IOException e) {
            // The outcome is known by now, and a peer that just hangs up does not change it.
        }
    }
}
