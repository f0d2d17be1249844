package org.sonotriage.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sonotriage.delivery.Destination;
import org.sonotriage.delivery.PacsDestination;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;

/** DCMTK's receiver, writing data sets exactly as they arrive. */
public final class Storescp implements AutoCloseable {
    public final int port = Run.freePort();
    private final Path folder;
    private final Run process;

    public Storescp(Path folder, Object... options) throws IOException {
        this.folder = Files.createDirectories(folder);
        process = Run.of(Peers.program("storescp"), "--bit-preserving", "-od", folder)
                .with(options)
                .with(port)
                .env("TCP_NODELAY", "1")
                .start();
        await().atMost(Run.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    public Destination destination() {
        return new PacsDestination(new DicomClient("SONOTRIAGE", new Peer("PACS", "127.0.0.1", port)));
    }

    /** Removes the one file that has arrived. */
    public byte[] take() throws IOException {
        try (var listing = Files.list(folder)) {
            List<Path> files = listing.toList();
            assertThat(files).hasSize(1);
            byte[] bytes = Files.readAllBytes(files.get(0));
            Files.delete(files.get(0));
            return bytes;
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
