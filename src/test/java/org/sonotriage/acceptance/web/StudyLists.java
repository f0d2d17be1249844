package org.sonotriage.acceptance.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.sql.SearchText;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Scans;

/** Order, search and paging of the worklist, and what its rows say. */
abstract class StudyLists extends WebFixture {
    @Test
    void anUnfinishedStudyHasNoResultsFile() {
        insert("unfinished", "UNASSESSED", "0 minutes");
        sql(
                "insert into image (study_id, spool_name, checksum, declared_breast, caller, received_at, due_at) select id, 'unfinished', '', false, '', now(), 'infinity' from study where accession = 'unfinished'");
        String id =
                administrator.json("/api/worklist?q=unfinished").findValue("id").asText();

        assertThat(administrator.get("/api/studies/" + id + "/results.json").body())
                .contains("still wait");
        sql("delete from image where spool_name = 'unfinished'");
    }

    @Test
    void highComesFirstThenTheOverdueAndPriorsLast() {
        insert("prior-high", "HIGH", "30 hours");
        insert("prior-routine", "ROUTINE", "40 hours");
        insert("routine", "ROUTINE", "3 hours");
        insert("unassessed", "UNASSESSED", "2 hours");
        insert("medium-new", "MEDIUM", "1 minute");
        insert("medium-old", "MEDIUM", "1 hour");
        insert("medium-worst", "MEDIUM", "0 minutes");
        insert("overdue-medium", "MEDIUM", "5 hours");
        insert("overdue-routine", "ROUTINE", "71 hours");
        insert("high", "HIGH", "0 minutes");
        insert("overdue-high", "HIGH", "6 hours");
        insert("thyroid", "NOT_APPLICABLE", "5 hours");
        insert("expired", "HIGH", "73 hours");
        sql("update study set prior = true where accession like 'prior-%'");
        sql("update study set score = 0.3 where accession in ('medium-worst', 'overdue-medium')");

        assertThat(accessions(""))
                .containsExactly(
                        "high",
                        "overdue-high",
                        "overdue-routine",
                        "overdue-medium",
                        "medium-worst",
                        "medium-old",
                        "medium-new",
                        "unassessed",
                        "routine",
                        "prior-high",
                        "prior-routine");
        assertThat(administrator.get("/").body()).contains("To read <b>11</b>", "Medium <b>4</b>");
        assertThat(accessions("filter=MEDIUM"))
                .containsExactly("overdue-medium", "medium-worst", "medium-old", "medium-new");
        assertThat(accessions("filter=NOT_APPLICABLE")).containsExactly("thyroid");
        assertThat(accessions("filter=CLOSED&q=expired")).containsExactly("expired");
        assertThat(accessions("filter=CLOSED&q=thyroid")).isEmpty();
    }

    @Test
    void aStudyThatBecomesMoreUrgentComesBackAndCannotBeClosedUnseen() {
        insert("rising", "ROUTINE", "1 hour");
        JsonNode seen = api.json("/api/worklist").at("/rows/0");
        assertThat(Http.json(api.call("POST", "/api/worklist/close-accession", "{'accession': 'rising'}")))
                .hasToString("{\"closed\":1}");
        assertThat(accessions("")).isEmpty();

        sql("update study set priority = 'HIGH', raised_at = now() where accession = 'rising'");
        String asSeen = seen.get("id") + "@" + seen.get("raisedAt").asText();
        assertThat(administrator.submit("/close", "study", asSeen).body()).contains("has changed since you saw it");
        assertThat(accessions("")).containsExactly("rising");
        assertThat(api.call("POST", "/api/worklist/close-accession", "{'accession': ' '}")
                        .statusCode())
                .isEqualTo(409);
    }

    @Test
    void searchIgnoresCaseAccentsAndWordOrderAndHasNoWildcards() {
        insert("s-1", "ROUTINE", "2 hours");
        insert("s-2", "ROUTINE", "1 hour");
        sql("update study set search_text = '" + SearchText.stored("4711", "s-1", "MÜLLER^ZOË")
                + "' where accession = 's-1'");
        sql("update study set search_text = '" + SearchText.stored("5%", "s-2", "ИВАНОВА^Анна")
                + "' where accession = 's-2'");

        for (String words : List.of("muller", "Zoë, Müll", "711", "S-1")) {
            assertThat(accessions("q=" + Http.encode(words))).as(words).containsExactly("s-1");
        }
        for (String words : List.of("иванова", "%")) {
            assertThat(accessions("q=" + Http.encode(words))).as(words).containsExactly("s-2");
        }
        for (String words : List.of("_", "muller анна", "' or true --", "\0")) {
            assertThat(accessions("q=" + Http.encode(words))).as(words).isEmpty();
        }
        assertThat(api.get("/api/worklist?q=" + "x".repeat(201)).body()).contains("at most 200 characters");
    }

    @Test
    void pagesHoldEveryStudyOnceAndTooManyHighRaiseABanner() {
        List<String> sent = IntStream.range(0, 60).mapToObj(i -> "p-" + i).toList();
        assertThat(api.get("/api/warnings").body()).doesNotContain("HIGH");
        sent.forEach(accession -> insert(accession, "HIGH", "0 minutes"));

        assertThat(accessions("page=1")).isEqualTo(sent.subList(0, 50));
        assertThat(accessions("page=2")).isEqualTo(sent.subList(50, 60));
        assertThat(administrator.get("/").body()).contains("page=2", "are HIGH, more than the expected");

        sql("update study set priority = 'MEDIUM', score = id / 1e6 where accession like 'p-%'");
        assertThat(accessions("page=1")).startsWith("p-59", "p-58");
        assertThat(accessions("page=2")).endsWith("p-1", "p-0");
        sql("delete from study where accession like 'p-%'");
    }

    @Test
    void anUnfamiliarImageSaysSoAndItsStudyIsNotRoutine() throws IOException {
        JsonNode row = analysed(send("PATIENT^Disturbed", "U-1", Scans.DISTURBED));
        assertThat(row.get("priority").asText()).isEqualTo("UNASSESSED");
        assertThat(administrator.get("/studies/" + row.get("id")).body()).contains(">Unfamiliar<", "Analysed, no mark");
    }

    @Test
    void eachImageThatWasNotAnalysedHasItsReasonAndNoPathIsShown() throws IOException {
        var scanner = new Scanner("PATIENT-UNSTATED", "US");
        service.send(scanner.capture(Scans.PLAIN, null).put(Tag.BODY_PART_EXAMINED, ""));
        JsonNode row = analysed(scanner.studyUid());
        String study = "/studies/" + row.get("id");
        assertThat(row.get("priority").asText()).isEqualTo("NOT_APPLICABLE");
        assertThat(administrator.get(study).body()).contains("Skipped", "Nothing in the header says breast");
        assertThat(administrator.get("/operations").body()).contains("PATIENT-UNSTATED", "SONOTRIAGE_BR");

        assertThat(api.call("POST", "/api" + study + "/reanalyse?asBreast=true", "")
                        .statusCode())
                .isEqualTo(204);
        rowOnce(scanner.studyUid(), now -> now.get("priority").asText().equals("ROUTINE"));
        service.send(scanner.capture(Scans.PLAIN, null).put(Tag.PIXEL_DATA, Vr.OB, new byte[10]));
        rowOnce(scanner.studyUid(), now -> now.get("priority").asText().equals("UNASSESSED"));

        assertThat(api.json("/api" + study + "/results.json").findValuesAsText("status"))
                .containsExactly("ANALYSED", "FAILED");
        String failed = "/api" + study + "/images/" + api.json("/api" + study).at("/images/1/id");
        assertThat(api.get(failed + "/frames/1.png").body()).contains("no such image");
        assertThat(api.json("/api/operations").at("/failures/0/reasons")).hasSize(1);
        for (String path : List.of(study, "/api" + study, "/api" + study + "/results.json", "/operations")) {
            assertThat(administrator.get(path).body()).doesNotContain("spool", "normal");
        }
        assertThat(api.call("POST", "/api" + study + "/discard", "").statusCode())
                .isEqualTo(200);
        assertThat(api.call("POST", "/api" + study + "/discard", "").body()).contains("discarded already");
        assertThat(api.json("/api/audit?q=" + scanner.studyUid()).findValuesAsText("event"))
                .containsExactly(
                        "DISCARDED_STUDY",
                        "DOWNLOADED_RESULT",
                        "SAW_STUDY",
                        "DOWNLOADED_RESULT",
                        "REANALYSED_STUDY",
                        "SAW_STUDY");
    }

    private List<String> accessions(String query) {
        return api.json("/api/worklist?" + query).findValuesAsText("accession");
    }
}
