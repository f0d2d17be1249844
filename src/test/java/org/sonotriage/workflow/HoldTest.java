package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;

@QuarkusTest
class HoldTest extends Ward {
    private final Scanner scanner = scanner("WRONG");

    @Test
    void aCorrectedPatientIsHeldThenReportedAndTheWrongResultsAreListedAndWithdrawn() throws IOException {
        DataSet image = image(scanner, Shows.CANCER);
        send(image);
        closeAndDeliver();
        List<String> misfiled = pacs.received.stream()
                .map(Mailbox::read)
                .map(object -> object.text(Tag.SOP_INSTANCE_UID))
                .toList();
        send(image.put(Tag.PATIENT_ID, "RIGHT"));
        closeAndDeliver();
        assertThat(column("select priority from study where hold_id is not null"))
                .containsExactly("HIGH", "HIGH");
        assertThat(pacs.received).hasSize(2);

        clock.advance(Duration.ofDays(5));
        settle("RIGHT");
        assertThat(column("select patient_id from study where listed_at > now() + interval '4 days'"))
                .containsExactly("RIGHT");
        closeAndDeliver();
        assertThat(pacs.reports()).last().isEqualTo("RIGHT: HIGH priority, analysed 1 of 1, rev 2");
        assertThat(pacs.objects("SEG"))
                .extracting(seg -> seg.text(Tag.PATIENT_ID))
                .containsExactly("WRONG", "RIGHT");
        assertThat(workflow.removals(studyOf("WRONG")))
                .extracting(Removal::sopInstanceUid)
                .isEqualTo(misfiled);
        assertThat(workflow.removals(studyOf("RIGHT"))).isEmpty();
        assertThat(webhook.alerts()).containsExactly("WRONG HIGH", "WRONG WITHDRAWN", "RIGHT HIGH");

        send(image.put(Tag.PATIENT_ID, "WRONG"));
        send(image.put(Tag.PROTOCOL_NAME, "a stale copy"));
        closeAndDeliver();
        assertThat(column("select id from study where hold_id is not null")).isEmpty();
        assertThat(pacs.received).hasSize(4);
    }

    @Test
    void whatWasQueuedWaitsDuringTheHoldAndIsCancelledForTheWrongPatient() {
        pacs.down = true;
        DataSet image = image(scanner, Shows.NOTHING);
        send(image);
        close();
        send(image.put(Tag.PATIENT_ID, "RIGHT").put(Tag.STUDY_INSTANCE_UID, Uids.random()));
        pacs.down = false;
        send(image(scanner("OTHER"), Shows.NOTHING));
        closeAndDeliver();
        assertThat(column("select priority from study where hold_id is not null"))
                .containsExactly("UNASSESSED", "UNASSESSED");

        settle("RIGHT");
        closeAndDeliver();
        assertThat(pacs.reports())
                .containsExactly("OTHER: no finding, analysed 1 of 1", "RIGHT: no finding, analysed 1 of 1, rev 2");
        assertThat(column("select outcome from outbox where study_id = " + studyOf("WRONG")))
                .containsExactly("CANCELLED");
        assertThat(workflow.removals(studyOf("WRONG"))).isEmpty();
    }

    @Test
    void halfAnExaminationIsNeverMergedAndNeverRoutine() {
        send(image(scanner, Shows.CANCER), image(scanner, Shows.NOTHING).put(Tag.PATIENT_ID, "RIGHT"));
        close();
        settle("RIGHT");
        closeAndDeliver();

        assertThat(pacs.reports()).containsExactly("RIGHT: INCOMPLETE, analysed 1 of 1");
    }

    @Test
    void oneImageThatArrivesAtOnceUnderTwoPatientsAndStudiesIsHeld() {
        for (int pair = 0; pair < 20; pair++) {
            DataSet first = image(scanner("A" + pair), Shows.NOTHING);
            DataSet second = image(scanner("B" + pair), Shows.NOTHING).copy(first, Tag.SOP_INSTANCE_UID);
            CompletableFuture<Void> other = CompletableFuture.runAsync(() -> send(second));
            send(first);
            other.join();
        }

        assertThat(column("select patient_id from study where hold_id is null")).isEmpty();
    }

    @Test
    void patientsWhoArriveAtOnceAreOneConflictAndCanBeReportedApart() {
        List<DataSet> images = Stream.of("A", "B", "C", "D")
                .map(patient -> image(scanner, Shows.DOUBT).put(Tag.PATIENT_ID, patient))
                .toList();
        images.stream()
                .map(image -> CompletableFuture.runAsync(() -> send(image), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        close();
        assertThat(column("select count(*) from study group by hold_id")).containsExactly("4");
        assertThatThrownBy(() -> workflow.actions().discard(studyOf("A"))).hasMessageContaining("Settle");
        assertThatThrownBy(() -> settle()).hasMessageContaining("at least one");

        settle("A", "B");
        send(image(scanner, Shows.NOTHING).put(Tag.PATIENT_ID, "A"));
        closeAndDeliver();
        assertThat(pacs.reports())
                .contains("B: MEDIUM priority, analysed 1 of 1")
                .anyMatch(report -> report.startsWith("A: MEDIUM priority, analysed 2 of 2"))
                .noneMatch(report -> report.matches("[CD].*"));
        assertThatThrownBy(() -> settle("A")).isInstanceOf(ActionRefused.class).hasMessageContaining("settled already");
    }

    @Test
    void anotherOrganTroublesNobody() {
        var thyroid = new Scanner("A", "US THYROID");
        DataSet image = image(thyroid, Shows.NOTHING).put(Tag.BODY_PART_EXAMINED, "THYROID");
        send(image);
        send(image.put(Tag.PATIENT_ID, "B"));
        close();

        assertThat(column("select priority from study where hold_id is null"))
                .containsExactly("NOT_APPLICABLE", "NOT_APPLICABLE");
    }

    @Test
    void aDiscardedStudyComesBackWithANewImage() throws IOException {
        send(image(scanner, Shows.CANCER));
        closeAndDeliver();
        workflow.actions().discard(studyOf("WRONG"));
        closeAndDeliver();
        send(image(scanner, Shows.NOTHING));
        closeAndDeliver();

        assertThat(webhook.alerts()).containsExactly("WRONG HIGH", "WRONG WITHDRAWN", "WRONG HIGH");
        assertThat(pacs.objects("SEG")).hasSize(2);
    }

    private void settle(String... patients) {
        workflow.actions()
                .settle(
                        id("select id from hold"),
                        Stream.of(patients).map(Ward::studyOf).collect(Collectors.toSet()));
    }
}
