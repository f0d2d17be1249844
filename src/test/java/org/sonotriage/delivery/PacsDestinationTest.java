package org.sonotriage.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

class PacsDestinationTest {
    @TempDir
    Path folder;

    private final DataSet image = Scans.still(Scans.PLAIN);

    @Test
    void anOriginalArrivesByteForByte() throws IOException {
        try (var pacs = new Storescp(folder.resolve("pacs"), "+xa")) {
            pacs.destination().test();
            // Undefined lengths and group lengths, which our own writer would not keep.
            for (String command : List.of(
                    "dcmconv +te -e +g", "dcmconv +ti -e", "dcmconv +tb", "dcmconv +td", "dcmcrle", "dcmcjpeg +eb")) {
                Path original = encoded(command);
                pacs.destination().deliver(Parcel.of(original));
                try (var sent = Files.newInputStream(original)) {
                    var arrived = new ByteArrayInputStream(pacs.take());
                    assertThat(DicomFile.readHead(arrived)).isEqualTo(DicomFile.readHead(sent));
                    byte[] dataSet = sent.readAllBytes();
                    assertThat(arrived.readAllBytes())
                            .as(command)
                            .isEqualTo(Arrays.copyOf(dataSet, dataSet.length + dataSet.length % 2));
                }
            }
        }
    }

    @Test
    void onlyWhatIsUncompressedIsConvertedForAPeerThatRefusesItsSyntax() throws IOException {
        try (var pacs = new Storescp(folder.resolve("pacs"), "+xi")) {
            for (String command : List.of("dcmconv +te", "dcmconv +tb", "dcmconv +td")) {
                pacs.destination().deliver(Parcel.of(encoded(command)));
                DicomFile arrived = DicomFile.read(ByteBuffer.wrap(pacs.take()));
                assertThat(arrived.syntax()).isEqualTo(TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN);
                assertThat(arrived.dataSet().bytes(Tag.PIXEL_DATA)).isEqualTo(image.bytes(Tag.PIXEL_DATA));
            }
            assertThatThrownBy(() -> pacs.destination().deliver(Parcel.of(encoded("dcmcrle"))))
                    .isInstanceOf(RefusedClassException.class)
                    .hasMessageContaining(TransferSyntax.RLE_LOSSLESS.uid());
        }
    }

    @Test
    void aPeerThatRejectsOrIsDownIsUnreachableButAMissingFileIsNot() throws IOException {
        Parcel parcel = Parcel.of(DicomFile.of(image).toBytes());
        Destination destination;
        try (var pacs = new Storescp(folder, "--refuse")) {
            destination = pacs.destination();
            assertThatThrownBy(() -> destination.deliver(parcel))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("rejected");
        }
        assertThatThrownBy(() -> destination.deliver(parcel))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("refused");
        assertThatThrownBy(() -> destination.deliver(Parcel.of(folder.resolve("absent"))))
                .isNotInstanceOf(UnreachableException.class);
    }

    private Path encoded(String command) throws IOException {
        List<String> words = List.of(command.split(" "));
        Path file = folder.resolve("encoded.dcm");
        Run.of(Peers.program(words.get(0)))
                .with(words.subList(1, words.size()).toArray())
                .with(Scans.write(image, folder.resolve("plain.dcm")), file)
                .finish()
                .succeeded();
        return file;
    }
}
