package org.sonotriage.delivery;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import java.io.IOException;
import java.io.InputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import com.sun.net.httpserver.HttpsServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.Headers;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Arbitraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.testing.Archive;
import org.sonotriage.testing.Certificates;
import org.sonotriage.testing.Certificates.Identity;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Ris;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Fuzz;
/** DCMTK's receiver, writing data sets exactly as they arrive. */
final class Storescp implements AutoCloseable {
    final int port = Run.freePort();
    private final Path folder;
    private final Run process;

    Storescp(Path folder, Object... options) throws IOException {
        this.folder = Files.createDirectories(folder);
        process = Run.of(Peers.program("storescp"), "--bit-preserving", "-od", folder)
                .with(options).with(port).env("TCP_NODELAY", "1").start();
        await().atMost(Run.PATIENCE).ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    Destination destination() {
        return new PacsDestination(new DicomClient("SONOTRIAGE", new Peer("PACS", "127.0.0.1", port)));
    }

    /** Removes the one file that has arrived. */
    byte[] take() throws IOException {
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
