package org.sonotriage.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sonotriage.testing.Exams.DAY;
import static org.sonotriage.testing.Exams.breast;
import static org.sonotriage.testing.Exams.described;
import static org.sonotriage.testing.Exams.studyUid;
import static org.sonotriage.testing.Exams.uids;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.source.Archive;
import org.sonotriage.testing.MemoryPacs;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Scans;

/** With networks that find nothing, so that a study is routine unless something is wrong. */
class BackfillTest {
    private final MemoryPacs pacs = new MemoryPacs();

    @TempDir
    Path out;

    @Test
    void aStudyThatLacksAnImageIsNotRoutineUntilALaterRunHasIt() throws IOException {
        List<DataSet> sound = pacs.add(breast("P1", DAY, "100000", 2));
        List<DataSet> lacking = pacs.add(breast("P2", DAY.plusDays(1), "100000", 2));
        pacs.lost.add(uids(lacking).getLast());

        assertThat(backfill()).isFalse();
        assertThat(column("priority")).containsExactly("UNASSESSED", "ROUTINE");
        assertThat(column("summary")).containsExactly("analysed 1 of 2", "analysed 2 of 2");
        assertThat(new Results(out)
                        .image(uids(lacking).getLast() + ".dcm")
                        .get("reason")
                        .asText())
                .contains("could not be fetched");

        pacs.lost.clear();
        pacs.sent.clear();

        assertThat(backfill()).isTrue();
        assertThat(column("priority")).containsExactly("ROUTINE", "ROUTINE");
        assertThat(pacs.sent).isEqualTo(uids(lacking)).doesNotContainAnyElementsOf(uids(sound));
        assertThat(new Results(out).files("", "")).isEmpty();
    }

    @Test
    void aStudyThatCannotBeListedIsUnassessedAndStopsNoOther() throws IOException {
        List<DataSet> offline = pacs.add(breast("P1", DAY, "100000", 1));
        pacs.add(breast("P2", DAY, "110000", 1));
        pacs.beforeEachRequest = query -> {
            if (query.key(Tag.STUDY_INSTANCE_UID).equals(studyUid(offline))) {
                throw new DicomException("it is on tape");
            }
        };

        assertThat(backfill()).isFalse();
        assertThat(column("accession")).containsExactly("AP1", "AP2");
        assertThat(column("priority")).containsExactly("UNASSESSED", "ROUTINE");
    }

    @Test
    void anArchiveThatIsDownForAMomentCostsNothingAndOneThatStaysDownStopsTheRun() throws IOException {
        pacs.add(breast("P1", DAY, "100000", 1));
        pacs.add(breast("P2", DAY.plusDays(1), "100000", 1));
        var requests = new AtomicInteger();
        pacs.beforeEachRequest = query -> {
            if (requests.incrementAndGet() == 3 || query.key(Tag.STUDY_DATE).equals("20250302")) {
                throw new UnreachableException("it is down");
            }
        };

        assertThatThrownBy(this::backfill).hasMessageContainingAll("it is down", "same command");
        assertThat(column("priority")).containsExactly("ROUTINE");
    }

    @Test
    void anotherOrganCostsTwoImagesAndABreastThatOnlyItsImagesShowIsNotMissed() throws IOException {
        List<DataSet> thyroid = pacs.add(described("US THYROID", breast("P1", DAY, "100000", 6)));
        List<DataSet> vague = pacs.add(described("US", breast("P2", DAY, "110000", 5)));
        vague.get(2).put(Tag.IMAGE_TYPE, "ORIGINAL\\PRIMARY\\BREAST");
        List<DataSet> misnamed = pacs.add(described("US ABDOMEN", breast("P3", DAY, "120000", 4)));
        misnamed.getLast().put(Tag.BODY_PART_EXAMINED, "BREAST");

        assertThat(backfill()).isTrue();

        var results = new Results(out);
        assertThat(pacs.sent).filteredOn(uids(thyroid)::contains).hasSize(2);
        assertThat(pacs.sent)
                .containsAll(uids(vague))
                .containsAll(uids(misnamed))
                .doesNotHaveDuplicates();
        assertThat(results.study(studyUid(thyroid)).get("priority").asText()).isEqualTo("NOT_APPLICABLE");
        assertThat(results.study(studyUid(thyroid)).get("summary").asText()).isEqualTo("analysed 0 of 6");
        assertThat(results.study(studyUid(vague)).get("summary").asText()).isEqualTo("analysed 1 of 5");
        assertThat(results.study(studyUid(misnamed)).get("summary").asText()).isEqualTo("analysed 1 of 4");
    }

    @Test
    void theTablesNameTheStudyAndItsTextStaysText() throws IOException {
        List<DataSet> study = pacs.add(breast("=1+1,\"x\"", DAY, "100000", 1));

        backfill();

        JsonNode json = new Results(out).study(studyUid(study));
        assertThat(json.get("patientId").asText()).isEqualTo("=1+1,\"x\"");
        assertThat(json.get("accession").asText()).isEqualTo("A=1+1,\"x\"");
        assertThat(json.get("studyDate").asText()).isEqualTo("2025-03-01");
        assertThat(column("patient_id")).containsExactly("'=1+1,\"x\"");
        assertThat(column("study_date")).containsExactly("2025-03-01");
        assertThat(column("study_instance_uid")).containsExactly(studyUid(study));
        assertThat(column("highest_probability")).containsExactly("");
    }

    @Test
    void resultsOfOtherSettingsAreNotMixedIn() throws IOException {
        pacs.add(breast("P1", DAY, "100000", 1));
        backfill();

        assertThatThrownBy(() -> Journal.open(out, "other settings")).hasMessageContaining("another pack");
    }

    private boolean backfill() throws IOException {
        PackManifest pack = PackManifest.read(Scans.PACK);
        var pull = new StudyPull(
                new Archive(pacs, Duration.ZERO),
                new Analyser(pack, _ -> Candidates.of(List.of())),
                new BreastOptions(),
                new Batch((_, _) -> {}),
                new ResultsFolder(out, pack, Set.of()));
        try (Journal journal = Journal.open(out, "settings")) {
            return new Backfill(pull, journal, Duration.ofMillis(300)).run(DAY, DAY.plusDays(1));
        }
    }

    private List<String> column(String name) throws IOException {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(out.resolve("studies.csv"))) {
            return csv.stream().map(row -> row.getField(name)).toList();
        }
    }
}
