package org.sonotriage.dicom.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.net.Status;

/** What became of each instance: the Store Instances Response Module (PS3.18 annex I) in DICOM JSON. */
public final class StowOutcome {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SOP_CLASS = "00081150";
    private static final String SOP_INSTANCE = "00081155";
    private static final String RETRIEVE_URL = "00081190";
    private static final String WARNING_REASON = "00081196";
    private static final String FAILURE_REASON = "00081197";
    private static final String FAILED = "00081198";
    private static final String REFERENCED = "00081199";
    private static final String OTHER_FAILURES = "0008119A";
    private static final String VALUE = "Value";
    private static final Status PROCESSING_FAILURE = new Status(0x0110, "");

    /** Attributes must come in the order of their tags (PS3.18 F.2.2). */
    private final ObjectNode module = new ObjectNode(JSON.getNodeFactory(), new TreeMap<>());

    private int parts;
    private int stored;
    private int flawless;
    private int outOfResources;

    StowOutcome() {
        module.putObject(RETRIEVE_URL).put("vr", "UR");
    }

    /** The status of the one instance that was sent. Empty if the text does not give one. */
    public static Optional<Status> statusIn(byte[] json) {
        JsonNode root;
        try {
            root = JSON.readTree(json);
        } catch (IOException e) {
            return Optional.empty();
        }
        // Some servers wrap the module in an array, as for a search.
        JsonNode answer = root.isArray() ? root.path(0) : root;
        return Stream.of(FAILED, OTHER_FAILURES)
                .map(sequence -> first(answer, sequence))
                .filter(JsonNode::isObject)
                .map(item -> new Status(first(item, FAILURE_REASON).asInt(), ""))
                .map(status -> status.isStored() && !status.isDuplicate() ? PROCESSING_FAILURE : status)
                .findFirst()
                .or(() -> first(answer, REFERENCED).isObject() ? Optional.of(Status.SUCCESS) : Optional.empty());
    }

    void add(DicomFile.Head head, Status status) {
        ObjectNode item = newItem(status.isStored() ? REFERENCED : FAILED);
        putUid(item, SOP_CLASS, head.sopClassUid());
        putUid(item, SOP_INSTANCE, head.sopInstanceUid());
        if (status.isStored()) {
            item.putObject(RETRIEVE_URL).put("vr", "UR");
        }
        count(item, status);
    }

    /** For what does not even name an instance. */
    void addOtherFailure(Status status) {
        count(newItem(OTHER_FAILURES), status);
    }

    /** The response for a request that was read to its end, or not. */
    StowRequest.Response toResponse(boolean wellFormed) {
        int status;
        if (stored > 0) {
            status = flawless == parts ? 200 : 202;
        } else if (parts == 0 || !wellFormed) {
            status = 400;
        } else {
            status = outOfResources == parts ? 503 : 409;
        }
        return new StowRequest.Response(status, module.toString());
    }

    private void count(ObjectNode item, Status status) {
        parts++;
        stored += status.isStored() ? 1 : 0;
        outOfResources += status.code() >> 8 == 0xA7 ? 1 : 0;
        if (status.code() == 0) {
            flawless++;
        } else {
            attribute(item, status.isStored() ? WARNING_REASON : FAILURE_REASON, "US")
                    .putArray(VALUE)
                    .add(status.code());
        }
    }

    private ObjectNode newItem(String sequence) {
        return attribute(module, sequence, "SQ").withArrayProperty(VALUE).addObject();
    }

    private static void putUid(ObjectNode item, String tag, String uid) {
        ObjectNode attribute = attribute(item, tag, "UI");
        if (Uids.isWellFormed(uid)) {
            attribute.putArray(VALUE).add(uid);
        }
    }

    private static ObjectNode attribute(ObjectNode dataSet, String tag, String vr) {
        return dataSet.withObjectProperty(tag).put("vr", vr);
    }

    private static JsonNode first(JsonNode dataSet, String tag) {
        return dataSet.path(tag).path(VALUE).path(0);
    }
}
