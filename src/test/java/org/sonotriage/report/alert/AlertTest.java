package org.sonotriage.report.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Likeness;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.delivery.MllpDestination;
import org.sonotriage.delivery.Parcel;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.report.StudyAttributes;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Source;
import org.sonotriage.scan.place.Place;
import org.sonotriage.scan.place.Side;
import org.sonotriage.study.Study;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Ris;

class AlertTest {
    private static final ZonedDateTime TIME = ZonedDateTime.parse("2027-01-02T09:30:00+01:00");

    private Path folder;
    private Ris ris;

    /** jqwik takes a failed assumption in a set-up method for an error. */
    static class NeedsPython implements SkipExecutionHook {
        @Override
        public SkipResult shouldBeSkipped(LifecycleContext context) {
            try {
                Peers.python();
                return SkipResult.doNotSkip();
            } catch (TestAbortedException missing) {
                return SkipResult.skip(missing.getMessage());
            }
        }
    }

    @BeforeProperty
    void startRis() throws IOException {
        folder = Files.createTempDirectory("ris");
        ris = new Ris(folder);
    }

    @AfterProperty
    void stopRis() throws IOException {
        if (ris != null) {
            ris.close();
        }
        PathUtils.deleteDirectory(folder);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "|",
                        "^",
                        "~",
                        "\\",
                        "&",
                        "\r",
                        "\n",
                        "\u000B",
                        "\u001C\r",
                        "\\X0D\\",
                        "\\.br\\",
                        "\\H\\",
                        "\\F\\",
                        "\"\"",
                        "\rOBX|9|",
                        " ",
                        "#",
                        "ü",
                        "山",
                        "𠮷",
                        "a")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join("", pieces).trim())
                .filter(text -> !text.isEmpty());
    }

    @Property(seed = "1", tries = 60)
    @AddLifecycleHook(NeedsPython.class)
    void anIndependentReceiverFindsEachFieldAndPatientTextStaysText(@ForAll("texts") String text) throws IOException {
        String family = "M" + text.replace("^", "") + "r";
        Alert alert = Alert.of(study(0.93), header(text, text, family + "^Eva"), TIME);
        new MllpDestination("127.0.0.1", ris.port, null).deliver(Parcel.of(alert.toHl7("RIS", "")));
        List<Ris.Message> received = ris.received();
        Ris.Message message = received.get(received.size() - 1);
        assertThat(List.of(
                        message.patientId(),
                        message.accession(),
                        message.familyName(),
                        message.priority(),
                        message.urgency(),
                        message.studyUid()))
                .containsExactly(text, text, family, "HIGH", "A", "1.2.3");
        assertThat(message.text()).doesNotContain("|\"\"|", "\n").matches("MSH.*\rPID.*\rOBR.*\rTQ1.*\r(OBX.*\r){8}");
        JsonNode json = new ObjectMapper().readTree(alert.toJson());
        assertThat(json.get("patientId").asText()).isEqualTo(text);
        assertThat(json.get("id").asText()).isEqualTo(message.id());
    }

    @Test
    void theManualsExamplesAreWhatIsSent() throws IOException {
        Alert alert = Alert.of(study(0.93), header("P1", "A1", "Example^Eva"), TIME);
        String manual = Files.readString(Path.of("docs/alerts.md"));
        assertThat(manual).contains(hl7(alert).replace('\r', '\n'));
        assertThat(new ObjectMapper().readTree(manual.substring(manual.indexOf("{\n"))))
                .isEqualTo(new ObjectMapper().readTree(alert.toJson()));
    }

    @Test
    void onlyHighAsksForHasteAndNothingSoundsLikeAnAllClear() {
        DataSet stat = header("P1", "A1", "")
                .put(Tag.REQUEST_ATTRIBUTES_SEQUENCE, new DataSet().put(Tag.REQUESTED_PROCEDURE_PRIORITY, "STAT"));
        assertThat(hl7(Alert.of(study(0.93), stat, TIME))).contains("|R||^^^^^S\rTQ1|1||||||||S\r", "|HIGH|||A|||R\r");
        assertThat(hl7(Alert.of(study(0.4), stat, TIME))).contains("|R\rOBX|1|", "|MEDIUM|||A|||R\r");
        assertThat(hl7(Alert.of(study(0.01), stat, TIME)))
                .contains("|R\rOBX|1|", "|ROUTINE||||||R\r")
                .doesNotContainIgnoringCase("normal", "negative", "benign");
        assertThat(hl7(Alert.withdrawal("1.2.3", stat, TIME)))
                .contains("|R\rOBX|1|", "|WITHDRAWN||||||R\r", "|1.2.3|")
                .doesNotContain("SCORE");
    }

    @Test
    void theOrderNumbersAreTheHeadersOrElseTheAccessionNumber() {
        DataSet header = header("P1", "A1", "");
        assertThat(request(header)).startsWith("OBR", "1", "A1", "A1");
        header.put(Tag.REQUEST_ATTRIBUTES_SEQUENCE, new DataSet().put(Tag.FILLER_ORDER_NUMBER, "F|1"));
        assertThat(request(header.put(Tag.PLACER_ORDER_NUMBER, "P7"))).startsWith("OBR", "1", "P7", "F\\F\\1");
    }

    @ParameterizedTest
    @CsvSource({
        "20270101,   081502.25, '',    20270101081502+0100",
        "20270101,   0815,      -0500, 20270101081500-0500",
        "2027.01.01, 08:15:02,  east,  20270101081502+0100",
        "20270101,   '',        '',    20270101",
        "20271301,   0815,      '',    20270102093000+0100"
    })
    void theObservationsTimeIsTheStudys(String date, String time, String offset, String sent) {
        DataSet header = header("P1", "A1", "")
                .put(Tag.STUDY_DATE, date)
                .put(Tag.STUDY_TIME, time)
                .put(Tag.TIMEZONE_OFFSET_FROM_UTC, offset);
        assertThat(request(header)[7]).isEqualTo(sent);
    }

    @Test
    void aNamesComponentsAndGroupsGoWhereHl7HasThem() {
        assertThat(hl7(Alert.withdrawal("1", header("P1", "A1", "Yamada^Hana^M^Dr^Jr==やまだ^はな"), TIME)))
                .contains("|Yamada^Hana^M^Jr^Dr^^^A~やまだ^はな^^^^^^P\r");
    }

    @Test
    void whatIsMissingIsNamed() {
        assertThat(Alert.withdrawal("1", header("P1", "A1", ""), TIME).obstacleToHl7())
                .isEmpty();
        assertThat(Alert.withdrawal("1", header("P1", " ", ""), TIME).obstacleToHl7())
                .contains("the study has no accession number");
        assertThat(Alert.withdrawal("1", new DataSet(), TIME).obstacleToHl7())
                .contains("the study has no Patient ID and no accession number");
    }

    private static String[] request(DataSet image) {
        return hl7(Alert.of(study(0.93), StudyAttributes.of(image), TIME))
                .split("\r", -1)[2]
                .split("\\|", -1);
    }

    private static String hl7(Alert alert) {
        return new String(alert.toHl7("RIS", "CLINIC"), UTF_8);
    }

    private static DataSet header(String patientId, String accession, String name) {
        return new DataSet()
                .put(Tag.SPECIFIC_CHARACTER_SET, "ISO_IR 192")
                .put(Tag.PATIENT_ID, Vr.LO, patientId.getBytes(UTF_8))
                .put(Tag.STUDY_DATE, "20270102")
                .put(Tag.STUDY_TIME, "091500")
                .put(Tag.ISSUER_OF_PATIENT_ID, "CLINIC")
                .put(Tag.ACCESSION_NUMBER, Vr.SH, accession.getBytes(UTF_8))
                .put(Tag.PATIENT_NAME, Vr.PN, name.getBytes(UTF_8));
    }

    private static Study study(double score) {
        Source source = Source.of(
                        new DataSet().put(Tag.STUDY_INSTANCE_UID, "1.2.3").put(Tag.SOP_INSTANCE_UID, "1.2.3.4"))
                .at(new Place(Side.RIGHT, 2, false, null, 5.0, null, false));
        var image = new ImageResult(
                "",
                source,
                Eligibility.Kind.BREAST,
                ImageResult.Status.ANALYSED,
                null,
                score,
                1,
                List.of(MarkedImages.mark(score, Term.IRREGULAR)),
                Likeness.UNKNOWN,
                false);
        return Study.of("1.2.3", List.of(image), new Thresholds(0.1, 0.5, 0.2, 0.7));
    }
}
