package org.sonotriage.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.terms.Term;

class StoredResultsTest {
    /** As format 1 of the database holds it. Every later release must still read this, or migrate it. */
    private static final String FORMAT_1 = """
            {"source":{"studyUid":"1.2","patientKey":"2.25.7","seriesUid":"1.3","sopClassUid":"1.4","sopInstanceUid":"1.5",\
            "seriesNumber":1,"instanceNumber":2,"columns":8,"rows":6,"frames":1,"side":"LEFT",\
            "spacing":{"widthMm":0.1,"heightMm":0.2},"lossy":false},"kind":"BREAST","status":"ANALYSED","reason":null,\
            "score":0.9,"framesAnalysed":1,"lesions":[{"frame":1,"probabilityOfMalignancy":0.9,"measurements":{\
            "longAxis":{"from":{"x":1.0,"y":2.5},"to":{"x":4.0,"y":2.5}},"shortAxis":{"from":{"x":2.0,"y":2.0},"to":{"x":2.0,"y":3.0}},\
            "longAxisMm":0.3,"shortAxisMm":0.2,"areaMm2":0.1},"sightings":[{"frame":1,"mask":{"runs":[{"y":2,"from":1,"to":4}]}}]}],\
            "likeness":{"levels":"00ff"}}""";

    @Test
    void aStoredResultOpensWhole() {
        ImageResult result = StoredImage.fromJson(FORMAT_1);
        assertThat(result.marks().get(0).mask().area()).isEqualTo(3);
        assertThat(StoredImage.toJson(result.at(Path.of("spool/a.dcm")))).isEqualTo(FORMAT_1);
        assertThat(result.marks().get(0).description()).isEmpty();
        assertThat(result.unfamiliar()).isFalse();
    }

    @Test
    void descriptorsAHeatMapTheUnfamiliarFlagAndTheFrameCountsAreKeptByName() {
        String stored = FORMAT_1.replace(
                        "}]}}]}]",
                        "}]}}],\"description\":[\"OVAL\",\"NONE\"],"
                                + "\"evidence\":{\"window\":{\"left\":0,\"top\":1,\"right\":5,\"bottom\":6},\"cells\":[-1.25]}}]")
                .replace(
                        "00ff\"}",
                        "00ff\"},\"unfamiliar\":true,"
                                + "\"framesLeftOut\":[{\"frames\":2,\"reason\":\"why\",\"failed\":true}],\"framesUnstated\":1");
        ImageResult result = StoredImage.fromJson(stored);
        assertThat(result.marks().get(0).description()).containsExactly(Term.OVAL, Term.NONE);
        assertThat(result.unfamiliar()).isTrue();
        assertThat(StoredImage.toJson(result.at(Path.of("spool/a.dcm")))).isEqualTo(stored);
    }

    @Test
    void thePlaceAndWhatJoinsMarksAreKeptByName() {
        String stored = FORMAT_1.replaceFirst(
                        "\"side\":\"\\w+\"",
                        "\"side\":\"LEFT\",\"clock\":3,\"halfPast\":true,\"zone\":\"LOWER_OUTER\",\"cmFromNipple\":2.5,\"plane\":\"RADIAL\"")
                .replace("}]}}]}]", "}]}}],\"traits\":{\"pane\":1,\"look\":{\"levels\":\"00\"},\"trust\":0.5}}]")
                .replace("00ff\"}", "00ff\"},\"calipersUnexplained\":true");
        ImageResult result = StoredImage.fromJson(stored);
        assertThat(result.source().place().cmFromNipple()).isEqualTo(2.5);
        assertThat(StoredImage.toJson(result.at(Path.of("spool/a.dcm")))).isEqualTo(stored);
    }
}
