package org.sonotriage.dicom.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.testing.Archive;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

class AssociationTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @Property(seed = "5")
    void aDataSetArrivesWholeAtAnyPduLength(
            @ForAll long seed, @ForAll @IntRange(max = 5000) int size, @ForAll @IntRange(max = 3000) int pduLength)
            throws IOException {
        var dataSet = new byte[size];
        new Random(seed).nextBytes(dataSet);
        var archive = new Archive();
        serve(conversation(dataSet, pduLength), archive);
        assertThat(archive.stored).containsExactly(dataSet);
    }

    @Property(seed = "6")
    void aConnectionCutAnywhereNeverYieldsAPartOfADataSet(@ForAll @IntRange(max = 1500) int cut) {
        var archive = new Archive();
        byte[] whole = conversation(new byte[1400], 100);
        assertThatThrownBy(() -> serve(Arrays.copyOf(whole, cut), archive))
                .isInstanceOfAny(EOFException.class, DicomException.class);
        assertThat(archive.stored).isEmpty();
    }

    @Property(seed = "7")
    void aDamagedConversationEndsWithTheDeclaredException(@ForAll long seed) {
        byte[] whole = conversation(new byte[60], 40);
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 25); round++) {
            var archive = new Archive();
            try {
                serve(Fuzz.damage(whole, seed + round), archive);
            } catch (IOException end) {
                assertThat(end).isInstanceOfAny(EOFException.class, DicomException.class);
            }
            assertThat(archive.stored).hasSizeLessThanOrEqualTo(1);
        }
    }

    @Test
    void anOverlongPduIsRefusedBeforeItIsRead() {
        assertThatThrownBy(() -> serve(HexFormat.of().parseHex("0100fffffff0"), new Archive()))
                .hasMessageContaining("over the limit");
    }

    @Test
    void onlySuccessAndWarningsCountAsStored() throws IOException {
        var archive = new Archive();
        try (var server = DicomServer.bind(new InetSocketAddress(LOOPBACK, 0))) {
            server.start(archive);
            var client = new DicomClient("US", new Peer("ARCHIVE", "127.0.0.1", server.port()));
            DicomFile image = DicomFile.of(Scans.still(Scans.PLAIN));
            client.echo();
            archive.answer = new Status(0xB000, "coerced");
            client.store(image);
            archive.answer = Status.outOfResources("disk full");
            assertThatThrownBy(() -> client.store(image))
                    .hasMessageEndingWith("A700 (out of resources)")
                    .isNotInstanceOf(RefusedClassException.class);
            archive.answer = new Status(0x0122, "");
            assertThatThrownBy(() -> client.store(image)).isInstanceOf(RefusedClassException.class);
        }
    }

    @Test
    void aPeerThatStallsIsGivenUpOn() throws IOException {
        try (var silent = new ServerSocket(0, 1, LOOPBACK)) {
            var client = new DicomClient(
                    "US", new Peer("SILENT", "127.0.0.1", silent.getLocalPort()), Duration.ofSeconds(1));
            assertThatThrownBy(client::echo)
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("no answer within 1 s");
        }
    }

    @Test
    void aCallerThatDripsBytesLosesItsSlot() throws IOException {
        var options = new DicomServer.Options(1, Duration.ofSeconds(1), null, false);
        try (var server = DicomServer.bind(new InetSocketAddress(LOOPBACK, 0), options);
                var dripping = new Socket(LOOPBACK, server.port())) {
            var client = new DicomClient("US", new Peer("ARCHIVE", "127.0.0.1", server.port()));
            server.start(new Archive());
            assertThatThrownBy(client::echo).isInstanceOf(UnreachableException.class);
            assertThatThrownBy(() -> {
                        for (byte each : conversation(new byte[0], 0)) {
                            dripping.getOutputStream().write(each);
                            Thread.sleep(100);
                        }
                    })
                    .isInstanceOf(IOException.class);
            await().ignoreExceptions().untilAsserted(client::echo);
        }
    }

    @Test
    void closingAnswersTheStoreUnderWayAndDropsIdleCallers() throws IOException {
        var arrived = new CompletableFuture<Boolean>();
        var mayFinish = new CompletableFuture<Boolean>();
        var server = DicomServer.bind(new InetSocketAddress(LOOPBACK, 0));
        var client = new DicomClient("US", new Peer("ARCHIVE", "127.0.0.1", server.port()));
        server.start(new Archive() {
            @Override
            public Status store(Request request) {
                arrived.complete(true);
                mayFinish.join();
                return super.store(request);
            }
        });
        try (var idle = new Socket(LOOPBACK, server.port())) {
            var storing = inBackground(() -> client.store(DicomFile.of(Scans.still(Scans.PLAIN))));
            assertThat(arrived).succeedsWithin(Run.PATIENCE);
            var closing = inBackground(server::close);
            await().untilAsserted(() -> assertThatThrownBy(client::echo).isInstanceOf(UnreachableException.class));
            assertThat(closing).isNotDone();
            mayFinish.complete(true);
            assertThat(storing).succeedsWithin(Run.PATIENCE);
            assertThat(closing).succeedsWithin(Run.PATIENCE);
            idle.setSoTimeout(5000);
            assertThat(idle.getInputStream().read()).isEqualTo(-1);
        }
    }

    private static Future<Boolean> inBackground(IORunnable work) {
        var task = new FutureTask<>(() -> {
            work.run();
            return true;
        });
        new Thread(task).start();
        return task;
    }

    private static byte[] conversation(byte[] dataSet, int pduLength) {
        var wire = new ByteArrayOutputStream();
        var sender = new Association(InputStream.nullInputStream(), wire, () -> {});
        var request = new Negotiation(
                "US",
                "THEM",
                List.of(new PresentationContext(
                        1, 0, SopClass.US_IMAGE.uid(), List.of("1.2.3", TransferSyntax.RLE_LOSSLESS.uid()))),
                pduLength);
        try {
            sender.keepWithin(request);
            sender.send(request.toPdu(Pdu.ASSOCIATE_REQUEST));
            sender.send(Command.store(1, SopClass.US_IMAGE.uid(), "1.2"));
            sender.sendDataSet(1, new ByteArrayInputStream(dataSet));
            sender.send(Pdu.empty(Pdu.RELEASE_REQUEST));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return wire.toByteArray();
    }

    private static void serve(byte[] conversation, Archive archive) throws IOException {
        var association =
                new Association(new ByteArrayInputStream(conversation), OutputStream.nullOutputStream(), () -> {});
        var places = new Places(1);
        Places.Visit visit = places.arrive(new Link(new Socket())).orElseThrow();
        new Acceptor(association, archive, places, visit).serve(association.receive(), LOOPBACK);
    }
}
