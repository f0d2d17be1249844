package org.sonotriage.workflow.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sonotriage.config.Route;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;

@Slow
@QuarkusTest
class IntakeTest extends Ward {
    private static final TransferSyntax EXPLICIT = TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN;
    private static final TransferSyntax HEVC = TransferSyntax.of("1.2.840.10008.1.2.4.107");
    private static final String PRIVATE_CLASS = "1.2.392.200036.9116.7.8.1.1.1";
    private static final String HANGING_PROTOCOL = "1.2.840.10008.5.1.4.38.1";

    @Test
    void whatIsNotWantedIsAcknowledgedAndLeavesNoTraceEvenOnAFullDisk() throws IOException {
        restart("min-free-space=1000T");
        for (String sopClass : List.of(SopClass.CT_IMAGE.uid(), PRIVATE_CLASS, HANGING_PROTOCOL)) {
            DataSet object = other(sopClass);
            assertThat(List.of(
                            store(object, EXPLICIT, 1),
                            store(object, HEVC, 1),
                            store(object, EXPLICIT, 0.5),
                            store(object, EXPLICIT, 0.0001),
                            store(object.put(Tag.STUDY_INSTANCE_UID, ""), EXPLICIT, 1)))
                    .containsOnly(Status.SUCCESS);
        }
        assertThat(column("select id from study")).isEmpty();
        assertThat(spooled()).isEmpty();
    }

    @Test
    void commitmentAndQueriesStayRefused() {
        assertThat(List.of("1.20.1", "5.1.4.1.2.2.1", "5.1.4.31", "5.1.4.38.2", "5.1.4.1.1.200.4", "3.1.2.3.3"))
                .noneMatch(suffix -> bean(DicomDoor.class).accepts("1.2.840.10008." + suffix));
    }

    @Test
    void anImageInASyntaxThatCannotBeReadIsAcknowledgedAndFailsInItsStudy() {
        Scanner scanner = scanner("A");
        send(image(scanner, Shows.NOTHING));
        assertThat(store(image(scanner, Shows.CANCER), HEVC, 1)).isEqualTo(Status.SUCCESS);
        reportAndDeliver();

        assertThat(column("select priority from study")).containsExactly("UNASSESSED");
        assertThat(pacs.reports()).singleElement().asString().contains("analysed 1 of 2");
    }

    @Test
    void aPrivateClassWithUltrasoundPixelsIsAnalysedAndIfDamagedFails() {
        Scanner scanner = scanner("A");
        send(image(scanner, Shows.CANCER).put(Tag.SOP_CLASS_UID, PRIVATE_CLASS));
        DataSet damaged = image(scanner, Shows.NOTHING).put(Tag.SOP_CLASS_UID, PRIVATE_CLASS);
        assertThat(store(damaged, EXPLICIT, 0.5).code()).isEqualTo(0xC000);
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 2");
    }

    @Test
    void whileOriginalsAreForwardedAllThatIsAcknowledgedGoesOn() throws IOException {
        routes.set(0, new Route("main", pacs, Set.of(), true, null));
        restart();
        assertThat(List.of(
                        store(other(PRIVATE_CLASS), EXPLICIT, 1),
                        store(other(SopClass.CT_IMAGE.uid()), EXPLICIT, 0.5),
                        store(image(scanner("A"), Shows.NOTHING), HEVC, 1)))
                .containsOnly(Status.SUCCESS);
        assertThat(store(other(PRIVATE_CLASS).put(Tag.STUDY_INSTANCE_UID, ""), EXPLICIT, 1))
                .isEqualTo(Status.cannotUnderstand("it has no Study Instance UID"));
        reportAndDeliver();

        assertThat(pacs.received).hasSize(3);
    }

    private DataSet other(String sopClassUid) {
        return image(scanner("B"), Shows.CANCER)
                .put(Tag.SOP_CLASS_UID, sopClassUid)
                .put(Tag.MODALITY, "CT");
    }

    private Status store(DataSet object, TransferSyntax syntax, double share) {
        byte[] bytes = DataSetWriter.write(object, syntax);
        return bean(HttpDoor.class)
                .store(
                        new Sender("SCANNER", false, false),
                        new DicomFile.Head(object.text(Tag.SOP_CLASS_UID), object.text(Tag.SOP_INSTANCE_UID), syntax),
                        new ByteArrayInputStream(Arrays.copyOf(bytes, (int) (bytes.length * share))));
    }
}
