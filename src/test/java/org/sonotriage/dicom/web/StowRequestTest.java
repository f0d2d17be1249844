package org.sonotriage.dicom.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.testing.Archive;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.Scans;

class StowRequestTest {
    private static final String TYPE = "multipart/related; type=\"application/dicom\"; boundary=\"fence\"";
    private static final String PART = "\r\n--fence\r\nContent-Type: application/dicom\r\n\r\n";
    private static final String END = "\r\n--fence--\r\n";
    private static final String HEAD =
            new String(DicomFile.head(SopClass.US_IMAGE.uid(), "1.2", TransferSyntax.JPEG_BASELINE), ISO_8859_1);

    @Provide
    Arbitrary<String> dataSets() {
        return Arbitraries.of("\r", "\n", "-", "\r\n--fenc", "\0", "ÿ", "x".repeat(1021))
                .list()
                .ofMaxSize(12)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 300)
    void dataSetsArriveWhole(@ForAll("dataSets") String first, @ForAll("dataSets") String second) {
        var archive = new Archive();
        assertThat(receive(PART + HEAD + first + PART + HEAD + second + END, archive)
                        .status())
                .isEqualTo(200);
        assertThat(archive.stored).containsExactly(first.getBytes(ISO_8859_1), second.getBytes(ISO_8859_1));
    }

    @Test
    void aRequestCutAnywhereYieldsNoPartOfADataSetAndNoSuccess() {
        for (int size : List.of(10, 9000)) {
            String whole = PART + HEAD + "x".repeat(size) + END;
            for (int cut = 0; cut < whole.length() - "--\r\n".length(); cut += cut < 400 || cut > size ? 1 : 997) {
                var archive = new Archive();
                assertThat(receive(whole.substring(0, cut), archive).status())
                        .as("cut at %d", cut)
                        .isEqualTo(400);
                assertThat(archive.stored).isEmpty();
            }
        }
        var archive = new Archive();
        assertThat(receive(PART + HEAD + "whole" + PART + HEAD + "cut", archive).status())
                .isEqualTo(202);
        assertThat(archive.stored).containsExactly("whole".getBytes(UTF_8));
    }

    @Property(seed = "2", tries = 300)
    void aDamagedRequestGetsAnAnswer(@ForAll long seed) {
        byte[] body = Fuzz.damage((PART + HEAD + "data" + PART + HEAD + "more" + END).getBytes(ISO_8859_1), seed);
        assertThat(StowRequest.receive(TYPE, new ByteArrayInputStream(body), new Archive())
                        .status())
                .isIn(200, 202, 400, 409);
    }

    @Test
    void theAnswerTellsOfEachInstance() throws IOException {
        String one = PART + HEAD + "data";
        var archive = new Archive();
        var mixed = receive(one + PART + "not DICOM" + END, archive);
        assertThat(mixed.status()).isEqualTo(202);
        assertThat(at(mixed, "/00081199/Value/0/00081155/Value/0")).isEqualTo("1.2");
        assertThat(at(mixed, "/0008119A/Value/0/00081197/Value/0")).isEqualTo("49152");
        archive.answer = Status.outOfResources("full");
        assertThat(receive(one + END, archive).status()).isEqualTo(503);
        archive.answer = new Status(0x0122, "");
        var refused = receive(one + END, archive);
        assertThat(refused.status()).isEqualTo(409);
        assertThat(at(refused, "/00081198/Value/0/00081197/Value/0")).isEqualTo("290");
    }

    @Property(seed = "3", tries = 20)
    void aRequestForOneStudyStoresOnlyThatStudyAndWhole(@ForAll @IntRange(max = 600_000) int bytesBeforeTheUid)
            throws IOException {
        Function<String, String> dataSetOf = study -> new String(
                DataSetWriter.write(
                        new DataSet()
                                .put(Tag.PATIENT_NAME, Vr.UN, new byte[bytesBeforeTheUid])
                                .put(Tag.STUDY_INSTANCE_UID, study)
                                .put(Tag.PIXEL_DATA, Vr.OB, new byte[100_000]),
                        TransferSyntax.JPEG_BASELINE),
                ISO_8859_1);
        String body = PART + HEAD + dataSetOf.apply("1.22") + PART + HEAD + dataSetOf.apply("1.2") + END;
        var archive = new Archive();

        var response = StowRequest.receive(TYPE, stream(body), archive.onlyOf("1.2"));

        assertThat(response.status()).isEqualTo(202);
        assertThat(at(response, "/00081198/Value/0/00081197/Value/0")).isEqualTo("43265");
        assertThat(archive.stored).containsExactly(dataSetOf.apply("1.2").getBytes(ISO_8859_1));
    }

    @Test
    void aPartMayStartAsSloppilyAsAFile() throws IOException {
        TransferSyntax implicit = TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN;
        DataSet image = Scans.still(Scans.PLAIN).put(Tag.SOP_INSTANCE_UID, "1.2");
        byte[] dataSet = DataSetWriter.write(image, implicit);
        String head = new String(DicomFile.head(SopClass.US_IMAGE.uid(), "1.2", implicit), ISO_8859_1);
        int group = DicomFile.PREAMBLE + DicomFile.PREFIX.length();
        byte[] implicitGroup =
                DataSetWriter.write(new DataSet().put(Tag.TRANSFER_SYNTAX_UID, implicit.uid()), implicit);
        Map<String, String> starts = Map.of(
                "nothing",
                "",
                "no preamble",
                head.substring(DicomFile.PREAMBLE),
                "no prefix either",
                head.substring(group),
                "a wrong group length",
                head.substring(0, group + 8) + "\2\0\0\0" + head.substring(group + 12),
                "implicit VR and no UIDs",
                head.substring(0, group) + new String(implicitGroup, ISO_8859_1));

        for (var start : starts.entrySet()) {
            var archive = new Archive();
            var response = receive(PART + start.getValue() + new String(dataSet, ISO_8859_1) + END, archive);

            assertThat(at(response, "/00081199/Value/0/00081155/Value/0"))
                    .as(start.getKey())
                    .isEqualTo("1.2");
            assertThat(archive.stored).as(start.getKey()).containsExactly(dataSet);
        }
    }

    @Test
    void onlyMultipartDicomIsTaken() {
        Map.of(
                        "",
                        415,
                        "application/dicom",
                        415,
                        "multipart/related; type=application/dicom+json; boundary=fence",
                        415,
                        "multipart/related",
                        400,
                        "Multipart/Related;boundary=fence;type=application/dicom",
                        200)
                .forEach((type, status) -> assertThat(
                                StowRequest.receive(type, stream(PART + HEAD + "data" + END), new Archive())
                                        .status())
                        .as(type)
                        .isEqualTo(status));
    }

    @Test
    void theParsersOwnLimitsDoNotCutALongCineOrALargeStudy() {
        long size = 101L << 20;
        var zeros = new NullInputStream(size) {
            @Override
            protected void processBytes(byte[] bytes, int offset, int length) {
                Arrays.fill(bytes, offset, offset + length, (byte) 0);
            }
        };
        var body = new SequenceInputStream(stream(PART + HEAD), new SequenceInputStream(zeros, stream(END)));
        var response = StowRequest.receive(TYPE, body, (head, dataSet) -> {
            assertThat(Uncheck.get(() -> IOUtils.consume(dataSet))).isEqualTo(size);
            return Status.SUCCESS;
        });
        assertThat(response.status()).isEqualTo(200);
        assertThat(receive((PART + HEAD + "data").repeat(2000) + END, new Archive())
                        .status())
                .isEqualTo(200);
    }

    private static String at(StowRequest.Response response, String pointer) throws IOException {
        return new ObjectMapper().readTree(response.json()).at(pointer).asText();
    }

    private static StowRequest.Response receive(String body, Archive archive) {
        return StowRequest.receive(TYPE, stream(body), archive);
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(ISO_8859_1));
    }
}
