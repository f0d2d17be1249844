package org.sonotriage.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.delivery.PacsDestination;
import org.sonotriage.delivery.Parcel;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.testing.Orthanc;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Storescp;

/** Originals that other toolkits wrote, on their way into real receivers. */
class ForwardingIT {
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
    void originalsInEverySyntaxReachAnUncompressedOnlyPacsWhole() throws IOException {
        Path originals = folder.resolve("originals");
        Peers.script("originals", "write", Scans.write(image, folder.resolve("plain.dcm")), originals);
        for (String taken : List.of("+xi", "+xe")) {
            Path arrived = folder.resolve(taken);
            try (var pacs = new Storescp(arrived, taken);
                    var files = Files.newDirectoryStream(originals)) {
                for (Path original : files) {
                    pacs.destination().deliver(Parcel.of(original));
                }
            }
        }
        Peers.script("originals", "compare", originals, folder.resolve("+xi"), folder.resolve("+xe"));
    }

    @Test
    void aSloppyOriginalThatThePacsCannotParseIsWrittenAnew() throws IOException {
        var sloppy = new ByteArrayOutputStream();
        sloppy.writeBytes(DicomFile.head(
                image.text(Tag.SOP_CLASS_UID),
                image.text(Tag.SOP_INSTANCE_UID),
                TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN));
        sloppy.writeBytes(DataSetWriter.write(image, TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN));
        try (var orthanc = new Orthanc(folder)) {
            new PacsDestination(new DicomClient("SONOTRIAGE", Peer.parse(orthanc.address())))
                    .deliver(Parcel.of(sloppy.toByteArray()));
            try (var instances = orthanc.uri("/instances?expand").toURL().openStream()) {
                assertThat(instances).asString(UTF_8).contains(image.text(Tag.SOP_INSTANCE_UID));
            }
        }
    }

    @Test
    void aLongClipIsDecompressedAsItIsSent() throws IOException {
        DataSet clip = DicomFile.read(encoded("dcmcrle")).dataSet();
        int frameBytes = Scans.PLAIN.samples().length;
        int frames = (80 << 20) / frameBytes;
        byte[] one = new DicomFile(TransferSyntax.RLE_LOSSLESS, clip.put(Tag.NUMBER_OF_FRAMES, frames)).toBytes();
        int end = one.length - 8;
        int start = end - clip.fragments().get(1).remaining() - 8;
        Path file = folder.resolve("clip.dcm");
        try (var out = Files.newOutputStream(file)) {
            out.write(one, 0, start);
            for (int i = 0; i < frames; i++) {
                out.write(one, start, end - start);
            }
            out.write(one, end, 8);
        }
        try (var pacs = new Storescp(folder.resolve("pacs"), "+xi")) {
            pacs.destination().deliver(Parcel.of(file));
            ByteBuffer pixels = DicomFile.read(ByteBuffer.wrap(pacs.take()))
                    .dataSet()
                    .bytes(Tag.PIXEL_DATA)
                    .orElseThrow();
            assertThat(pixels.remaining() / frameBytes).isEqualTo(frames);
            assertThat(pixels.slice((frames - 1) * frameBytes, frameBytes))
                    .isEqualTo(ByteBuffer.wrap(Scans.PLAIN.samples()));
        }
    }

    @Test
    void whatCannotBeConvertedWholeIsNotSentAndTheErrorSaysWhy() throws IOException {
        Path rle = encoded("dcmcrle");
        DataSet compressed = DicomFile.read(rle).dataSet();
        byte[] whole = Files.readAllBytes(rle);
        byte[] withStrayBytes = Arrays.copyOf(whole, whole.length + 6);
        Arrays.fill(withStrayBytes, whole.length, withStrayBytes.length, (byte) 'x');
        Map<String, byte[]> reasons = Map.of(
                "1.2.840.10008.1.2.4.107 is not supported",
                new DicomFile(TransferSyntax.of("1.2.840.10008.1.2.4.107"), compressed).toBytes(),
                "would be lost",
                withStrayBytes,
                "frame 2 cannot be decompressed",
                new DicomFile(TransferSyntax.RLE_LOSSLESS, compressed.put(Tag.NUMBER_OF_FRAMES, 2)).toBytes());
        try (var pacs = new Storescp(folder.resolve("pacs"), "+xi")) {
            reasons.forEach((reason, file) -> assertThatThrownBy(
                            () -> pacs.destination().deliver(Parcel.of(file)))
                    .isNotInstanceOf(UnreachableException.class)
                    .hasMessageContaining(reason));
            pacs.destination().test();
            assertThat(folder.resolve("pacs")).isEmptyDirectory();
        }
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
