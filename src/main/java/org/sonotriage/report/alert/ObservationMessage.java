package org.sonotriage.report.alert;

import ca.uhn.hl7v2.DefaultHapiContext;
import ca.uhn.hl7v2.HL7Exception;
import ca.uhn.hl7v2.model.Segment;
import ca.uhn.hl7v2.model.v251.group.ORU_R01_ORDER_OBSERVATION;
import ca.uhn.hl7v2.model.v251.message.ORU_R01;
import ca.uhn.hl7v2.model.v251.segment.OBX;
import ca.uhn.hl7v2.parser.PipeParser;
import ca.uhn.hl7v2.util.Terser;
import ca.uhn.hl7v2.validation.impl.ValidationContextFactory;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.report.StudyAttributes;
import org.sonotriage.study.Finding;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/** An alert as ORU^R01 of HL7 2.5.1. */
final class ObservationMessage {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuuMMddHHmmssxx", Locale.ROOT);
    private static final DateTimeFormatter DICOM_TIME = DateTimeFormatter.ofPattern("HH[mm[ss]]", Locale.ROOT);
    private static final String OUR_CODES = "99SONOTRIAGE";
    private static final String NOT_VERIFIED = "R";

    /** Alphabetic, ideographic, phonetic: DICOM's component groups in order, as HL7 table 0465 names them. */
    private static final List<String> REPRESENTATIONS = List.of("A", "I", "P");

    /** Where each component of a DICOM name goes: HL7 has the suffix before the prefix. */
    private static final List<Integer> NAME_COMPONENTS = List.of(1, 2, 3, 5, 4);

    private final Alert alert;
    private final DataSet header;
    private final ORU_R01 message = new ORU_R01();
    private final ORU_R01_ORDER_OBSERVATION order;

    private ObservationMessage(Alert alert) {
        this.alert = alert;
        header = alert.header();
        message.setParser(parser());
        order = message.getPATIENT_RESULT().getORDER_OBSERVATION();
    }

    static String write(Alert alert, String receivingApplication, String receivingFacility) {
        var writer = new ObservationMessage(alert);
        try {
            writer.heading(receivingApplication, receivingFacility);
            writer.patient();
            writer.request();
            writer.observations();
            return writer.message.encode();
        } catch (HL7Exception e) {
            throw new IllegalStateException("the HL7 message could not be built", e);
        }
    }

    private void heading(String application, String facility) throws HL7Exception {
        Segment msh = message.getMSH();
        set(msh, 1, "|");
        set(msh, 2, "^~\\&");
        set(msh, 3, "SONOTRIAGE");
        set(msh, 5, application.split("\\^", 3));
        set(msh, 6, facility.split("\\^", 3));
        set(msh, 7, TIME.format(alert.time()));
        set(msh, 9, "ORU", "R01", "ORU_R01");
        set(msh, 10, alert.id());
        set(msh, 11, "P");
        set(msh, 12, "2.5.1");
        set(msh, 18, "UNICODE UTF-8");
    }

    private void patient() throws HL7Exception {
        Segment pid = message.getPATIENT_RESULT().getPATIENT().getPID();
        set(pid, 1, "1");
        set(pid, 3, header.text(Tag.PATIENT_ID), "", "", header.text(Tag.ISSUER_OF_PATIENT_ID));
        String[] groups = header.text(Tag.PATIENT_NAME).split("=", REPRESENTATIONS.size());
        for (int group = 0, repetition = 0; group < groups.length; group++) {
            if (groups[group].isEmpty()) {
                continue;
            }
            String[] components = groups[group].split("\\^", NAME_COMPONENTS.size());
            for (int i = 0; i < components.length; i++) {
                Terser.set(pid, 5, repetition, NAME_COMPONENTS.get(i), 1, components[i]);
            }
            Terser.set(pid, 5, repetition++, 8, 1, groups.length > 1 ? REPRESENTATIONS.get(group) : "");
        }
    }

    private void request() throws HL7Exception {
        Segment obr = order.getOBR();
        set(obr, 1, "1");
        set(obr, 2, orderNumber(Tag.PLACER_ORDER_NUMBER));
        set(obr, 3, orderNumber(Tag.FILLER_ORDER_NUMBER));
        set(obr, 4, procedure());
        set(obr, 7, studyTime());
        set(obr, 18, header.text(Tag.ACCESSION_NUMBER));
        set(obr, 22, TIME.format(alert.time()));
        set(obr, 25, NOT_VERIFIED);
        if (priority().equals(Optional.of(Priority.HIGH))) {
            // "As soon as possible" would lower an order that is already STAT.
            String urgency = isStat() ? "S" : "A";
            Terser.set(obr, 27, 0, 6, 1, urgency);
            set(order.getTIMING_QTY().getTQ1(), 1, "1");
            set(order.getTIMING_QTY().getTQ1(), 9, urgency);
        }
    }

    private void observations() throws HL7Exception {
        OBX priority = observe("ST", alert.priority(), "PRIORITY", "AI priority", OUR_CODES);
        set(priority, 8, priority().filter(Priority::isRaised).isPresent() ? "A" : "");
        Optional<Double> score = alert.study().flatMap(Study::score);
        if (score.isPresent()) {
            observe("NM", String.format(Locale.ROOT, "%.3f", score.get()), "SCORE", "AI score", OUR_CODES);
        }
        if (alert.study().isPresent()) {
            observe("ST", alert.study().get().tally(), "IMAGES", "Images", OUR_CODES);
        }
        observe("TX", alert.reason(), "REASON", "Reason", OUR_CODES);
        observe("ST", alert.studyUid(), "113014", "DICOM Study", "DCM");
        observe("TX", Alert.NOTICE, "NOTICE", "Notice", OUR_CODES);
        if (alert.study().isPresent()) {
            findings(alert.study().get());
        }
    }

    /** After the rest, so that a receiver that counts segments finds those where they were. */
    private void findings(Study study) throws HL7Exception {
        for (Finding finding : study.findings()) {
            String words = finding.isRaised(study.thresholds()) ? finding.line() : finding.briefLine();
            set(observe("TX", words, "FINDING", "Finding so far", OUR_CODES), 4, Integer.toString(finding.number()));
        }
        observe("TX", study.impression(), "IMPRESSION", "Impression so far", OUR_CODES);
    }

    private OBX observe(String type, String value, String... code) throws HL7Exception {
        int earlier = order.getOBSERVATIONReps();
        OBX obx = order.getOBSERVATION(earlier).getOBX();
        set(obx, 1, Integer.toString(earlier + 1));
        set(obx, 2, type);
        set(obx, 3, code);
        set(obx, 5, value);
        set(obx, 11, NOT_VERIFIED);
        return obx;
    }

    private String[] procedure() {
        String description = header.text(Tag.STUDY_DESCRIPTION);
        return Stream.of(Tag.PROCEDURE_CODE_SEQUENCE, Tag.REQUESTED_PROCEDURE_CODE_SEQUENCE)
                .flatMap(tag -> header.items(tag).stream())
                .filter(code -> !code.text(Tag.CODE_VALUE).isEmpty())
                .map(code -> new String[] {
                    code.text(Tag.CODE_VALUE), code.text(Tag.CODE_MEANING), code.text(Tag.CODING_SCHEME_DESIGNATOR)
                })
                .findFirst()
                .orElseGet(() ->
                        new String[] {"BREAST_US", description.isEmpty() ? "Breast ultrasound" : description, OUR_CODES
                        });
    }

    private String orderNumber(Tag tag) {
        return requested(tag).findFirst().orElse(header.text(Tag.ACCESSION_NUMBER));
    }

    /** The field is required, so the alert's own time stands in where the study has no date. */
    private String studyTime() {
        try {
            // Old scanners write 2027.01.02 and 09:30:00.
            String date = header.text(Tag.STUDY_DATE).replace(".", "");
            return studyTimeOn(LocalDate.parse(date, DateTimeFormatter.BASIC_ISO_DATE));
        } catch (DateTimeParseException e) {
            return TIME.format(alert.time());
        }
    }

    private String studyTimeOn(LocalDate day) {
        try {
            var time = LocalTime.parse(header.text(Tag.STUDY_TIME).replaceAll(":|\\..*", ""), DICOM_TIME);
            ZoneId zone = StudyAttributes.zoneOf(header, alert.time().getZone());
            return TIME.format(day.atTime(time).atZone(zone));
        } catch (DateTimeParseException e) {
            return DateTimeFormatter.BASIC_ISO_DATE.format(day);
        }
    }

    private boolean isStat() {
        return requested(Tag.REQUESTED_PROCEDURE_PRIORITY).anyMatch("STAT"::equals);
    }

    /** Scanners put what the order says at the top level, or in its own sequence. */
    private Stream<String> requested(Tag tag) {
        return Stream.concat(Stream.of(header), header.items(Tag.REQUEST_ATTRIBUTES_SEQUENCE).stream())
                .map(request -> request.text(tag))
                .filter(text -> !text.isEmpty());
    }

    private Optional<Priority> priority() {
        return alert.study().map(Study::priority);
    }

    private static void set(Segment segment, int field, String... components) throws HL7Exception {
        for (int i = 0; i < components.length; i++) {
            Terser.set(segment, field, 0, i + 1, 1, components[i]);
        }
    }

    /** Without validation, which would trim or refuse a patient's text, and quote it in the refusal. */
    private static PipeParser parser() {
        var context = new DefaultHapiContext(ValidationContextFactory.noValidation());
        context.getParserConfiguration().setEscaping(new Hl7Escaping());
        return context.getPipeParser();
    }
}
