package org.sonotriage.dicom.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.testing.Archive;
import org.sonotriage.testing.Run;

class PlacesTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final List<Socket> sockets = new ArrayList<>();
    private final DicomServer server = DicomServer.bind(
            new InetSocketAddress(LOOPBACK, 0), new DicomServer.Options(3, Duration.ofMinutes(30), null, false));
    private Supplier<Occupancy> occupancy;

    PlacesTest() throws IOException {
        server.start(new Archive() {
            @Override
            public void started(Supplier<Occupancy> places) {
                occupancy = places;
            }

            @Override
            public Optional<Rejection> screen(Caller caller) {
                return Optional.of(Rejection.CALLING_AE_TITLE)
                        .filter(any -> caller.aeTitle().equals("STRANGER"));
            }
        });
    }

    @AfterEach
    void stop() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        server.close();
    }

    @Test
    void onlyTheLongestIdleGivesWayAndOnlyToAnAdmittedCaller() throws IOException {
        Association busy = associate();
        begin(busy);
        Association longestIdle = associate();
        Association idle = associate();
        await().until(occupancy::get, new Occupancy(3, 1, 2, 0)::equals);

        assertThatThrownBy(client("STRANGER")::echo).hasMessageContaining("does not know the calling AE title");
        await().until(occupancy::get, new Occupancy(3, 1, 2, 0)::equals);
        client("US").echo();

        assertThatThrownBy(longestIdle::receive).isInstanceOf(EOFException.class);
        begin(idle);
        assertThat(finish(idle)).isEqualTo(Status.SUCCESS);
        assertThat(finish(busy)).isEqualTo(Status.SUCCESS);
    }

    @Test
    void aCallerIsTurnedAwayWhileEveryPlaceIsBusy() throws IOException {
        for (int i = 0; i < 3; i++) {
            begin(associate());
        }
        await().until(() -> !occupancy.get().hasRoom());

        assertThatThrownBy(client("US")::echo).hasMessageContaining("too many associations");
    }

    @Test
    void closingLetsSendersTakeTheirAnswerWhateverTheySendNext() throws IOException {
        Association polite = associate();
        Association hasty = associate();
        begin(polite);
        begin(hasty);
        await().until(() -> occupancy.get().busy() == 2);
        var closing = CompletableFuture.runAsync(() -> Uncheck.run(server::close));
        await().untilAsserted(() -> assertThatThrownBy(client("US")::echo).hasMessageContaining("refused"));

        assertThat(finish(polite)).isEqualTo(Status.SUCCESS);
        polite.send(Pdu.empty(Pdu.RELEASE_REQUEST));
        assertThat(polite.receive().type()).isEqualTo(Pdu.RELEASE_RESPONSE);

        hasty.sendDataSet(1, new ByteArrayInputStream(new byte[2]));
        begin(hasty);
        assertThat(finish(hasty)).isEqualTo(Status.SUCCESS);
        assertThat(hasty.receive().type()).isEqualTo(Pdu.ABORT);
        assertThat(closing).succeedsWithin(Run.PATIENCE);
    }

    @Test
    void aSyntaxThatCanBeReadIsPreferredAndAnyOtherTaken() throws IOException {
        String hevc = "1.2.840.10008.1.2.4.107";
        String rle = TransferSyntax.RLE_LOSSLESS.uid();
        Association association = propose(
                new PresentationContext(1, 0, SopClass.US_IMAGE.uid(), List.of(hevc, rle)),
                new PresentationContext(3, 0, SopClass.US_IMAGE.uid(), List.of(hevc)));

        assertThat(Negotiation.of(association.receive()).contexts())
                .containsExactly(
                        new PresentationContext(1, PresentationContext.ACCEPTED, "", List.of(rle)),
                        new PresentationContext(3, PresentationContext.ACCEPTED, "", List.of(hevc)));
    }

    private DicomClient client(String aeTitle) {
        return new DicomClient(aeTitle, new Peer("ARCHIVE", "127.0.0.1", server.port()));
    }

    private Association associate() throws IOException {
        Association association = propose(
                new PresentationContext(1, 0, SopClass.US_IMAGE.uid(), List.of(TransferSyntax.RLE_LOSSLESS.uid())));
        assertThat(association.receive().type()).isEqualTo(Pdu.ASSOCIATE_ACCEPT);
        return association;
    }

    private Association propose(PresentationContext... contexts) throws IOException {
        var socket = new Socket(LOOPBACK, server.port());
        sockets.add(socket);
        socket.setSoTimeout((int) Run.PATIENCE.toMillis());
        var association = new Association(socket.getInputStream(), socket.getOutputStream(), () -> {});
        association.send(new Negotiation("ARCHIVE", "US", List.of(contexts), 0).toPdu(Pdu.ASSOCIATE_REQUEST));
        return association;
    }

    private static void begin(Association association) throws IOException {
        association.send(Command.store(1, SopClass.US_IMAGE.uid(), "1.2"));
    }

    private static Status finish(Association association) throws IOException {
        association.sendDataSet(1, new ByteArrayInputStream(new byte[300_000]));
        return association.receiveCommand().status();
    }
}
