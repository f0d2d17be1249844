package org.sonotriage.delivery;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Storescp;

class PacsDestinationTest {
    @TempDir
    Path folder;

    private final DataSet image = Scans.still(Scans.PLAIN);

    @Test
    void aPeerThatRejectsAnAssociationForItsClassIsNotTakenToBeDown() throws IOException {
        Path profile = Files.writeString(folder.resolve("dcmrecv.cfg"), """
                [[TransferSyntaxes]]
                [Plain]
                TransferSyntax1 = LittleEndianExplicit
                [[PresentationContexts]]
                [WithoutVerification]
                PresentationContext1 = UltrasoundImageStorage\\Plain
                [[Profiles]]
                [Old]
                PresentationContexts = WithoutVerification
                """);
        int port = Run.freePort();
        var destination = new PacsDestination(new DicomClient("SONOTRIAGE", new Peer("DCMRECV", "127.0.0.1", port)));
        Parcel seg = Parcel.of(DicomFile.of(image.put(Tag.SOP_CLASS_UID, SopClass.SEGMENTATION.uid()))
                .toBytes());
        try (Run pacs = Run.of(Peers.program("dcmrecv"), "-dhl", "-xf", profile, "Old", "-od", folder, port)
                .start()) {
            await().untilAsserted(() -> assertThatThrownBy(() -> destination.deliver(seg))
                    .as(pacs.output())
                    .isInstanceOf(RefusedClassException.class));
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
}
