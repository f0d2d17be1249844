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
class FolderDestinationTest {
    @TempDir Path folder;

    @Test
    void aSendersTextNeverShapesAPath() throws IOException {
        var destination = new FolderDestination(folder.resolve("a/b/out"));
        destination.deliver(DicomFile.of(object("../..", "../../x", "../y")));
        assertThat(files()).singleElement().satisfies(file -> assertThat(folder.relativize(file).toString())
                .matches("a/b/out/malformed-[0-9.]+/OT-malformed-[0-9.]+\\.dcm"));
    }

    @Test
    void otherContentUnderOneUidIsKeptBesideItAndARepeatChangesNothing() throws IOException {
        byte[] first = DicomFile.of(object("1.2", "US", "1.3")).toBytes();
        byte[] damaged = Arrays.copyOf(first, first.length + 3);
        var destination = new FolderDestination(folder);
        destination.test();
        for (byte[] each : List.of(first, damaged, first, damaged)) {
            destination.deliver(Parcel.of(each));
        }
        assertThat(files()).hasSize(2).anySatisfy(file -> assertThat(file).hasBinaryContent(damaged));
        assertThat(folder.resolve("1.2/US-1.3.dcm")).hasBinaryContent(first);
    }

    @Test
    void aFolderThatCannotBeWrittenIsUnreachable() throws IOException {
        var destination = new FolderDestination(Files.createFile(folder.resolve("file")));
        assertThatThrownBy(() -> destination.deliver(DicomFile.of(object("1.2", "US", "1.3"))))
                .isInstanceOf(UnreachableException.class).hasMessageContaining("is not a folder");
    }

    private static DataSet object(String study, String modality, String instance) {
        return new DataSet().put(Tag.STUDY_INSTANCE_UID, study).put(Tag.MODALITY, modality).put(Tag.SOP_INSTANCE_UID, instance);
    }

    private List<Path> files() throws IOException {
        try (var all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
