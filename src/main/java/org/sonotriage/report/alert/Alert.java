package org.sonotriage.report.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.study.Finding;
import org.sonotriage.study.Priority;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.ResultsJson.FindingJson;
import org.sonotriage.study.Study;

/**
 * What the site's own worklist is told of a study.
 *
 * @param study empty for a withdrawal
 * @param header for the patient and study attributes
 */
public record Alert(String studyUid, Optional<Study> study, DataSet header, ZonedDateTime time) {
    static final String NOTICE = ResultsJson.NOTICE + " A priority that is not raised does not rule out cancer.";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String WITHDRAWN = "WITHDRAWN";
    private static final String WHY_WITHDRAWN =
            "This study was discarded, is a prior, or had its patient or order corrected. Disregard the earlier priority.";

    /** With a priority that is not raised, it corrects an earlier alert. */
    public static Alert of(Study study, DataSet header, ZonedDateTime time) {
        return new Alert(study.uid(), Optional.of(study), header, time);
    }

    /** Takes the header that the earlier alert had. */
    public static Alert withdrawal(String studyUid, DataSet header, ZonedDateTime time) {
        return new Alert(studyUid, Optional.empty(), header, time);
    }

    /** Why a RIS could not match the message to its order. */
    public Optional<String> obstacleToHl7() {
        List<String> missing = new ArrayList<>();
        if (header.text(Tag.PATIENT_ID).isEmpty()) {
            missing.add("no Patient ID");
        }
        if (header.text(Tag.ACCESSION_NUMBER).isEmpty()) {
            missing.add("no accession number");
        }
        return missing.isEmpty() ? Optional.empty() : Optional.of("the study has " + String.join(" and ", missing));
    }

    public byte[] toHl7(String receivingApplication, String receivingFacility) {
        return ObservationMessage.write(this, receivingApplication, receivingFacility)
                .getBytes(UTF_8);
    }

    public byte[] toJson() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", id())
                .setAll(content())
                .toString()
                .getBytes(UTF_8);
    }

    /** The same for the same alert, and short enough for MSH-10. */
    String id() {
        return DigestUtils.sha256Hex(content().toString()).substring(0, 20);
    }

    String priority() {
        return study.map(Study::priority).map(Priority::name).orElse(WITHDRAWN);
    }

    String reason() {
        return study.map(Study::reason).orElse(WHY_WITHDRAWN);
    }

    private List<Finding> findings() {
        return study.map(Study::findings).orElse(List.of());
    }

    private ObjectNode content() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.truncatedTo(ChronoUnit.MILLIS)))
                .put("studyInstanceUid", studyUid)
                .put("accessionNumber", header.text(Tag.ACCESSION_NUMBER))
                .put("patientId", header.text(Tag.PATIENT_ID))
                .put("issuerOfPatientId", header.text(Tag.ISSUER_OF_PATIENT_ID))
                .put("patientName", header.text(Tag.PATIENT_NAME))
                .put("priority", priority())
                .put("score", study.flatMap(Study::score).orElse(null))
                .put("images", study.map(Study::tally).orElse(null))
                .put("reason", reason())
                .put("notice", NOTICE)
                .put("impression", study.map(Study::impression).orElse(null))
                .set(
                        "findings",
                        JSON.valueToTree(
                                findings().stream().map(FindingJson::of).toList()));
    }
}
