package org.sonotriage.workflow.pull;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sonotriage.config.Pulling;
import org.sonotriage.config.Route;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.operations.Operations;
import org.sonotriage.store.pull.Pulls;
import org.sonotriage.study.Priority;
import org.sonotriage.testing.Exams;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Mailbox;

@Slow
@QuarkusTest
class PollingTest extends PulledWard {
    @Test
    void eachImageIsFetchedOnceAStudyThatGrowsIsRevisedAndNothingGoesRound() throws IOException {
        var research = new Mailbox();
        routes.add(new Route("research", research, Set.of(), true, null));
        Scanner scanner = scanner("A");
        DataSet first = today(scanner, Shows.NOTHING);
        archived(takenDaysAgo(1, image(scanner("BEFORE THE START"), Shows.CANCER)));
        pullAndReport();
        pacs.received.stream().map(Mailbox::read).forEach(this::archived);
        archived(Exams.ownResultFor(first));
        pullAndReport();
        assertThat(pacs.reports()).containsExactly("A: no finding, analysed 1 of 1");

        DataSet second = today(scanner, Shows.CANCER);
        pullAndReport();

        assertThat(source.sent).isEqualTo(Exams.uids(List.of(first, second)));
        assertThat(pacs.reports()).hasSize(2).last().asString().contains("HIGH priority");
        assertThat(webhook.alerts()).containsExactly("A HIGH");
        assertThat(research.received).isEmpty();
        assertThat(warnings()).isEmpty();
    }

    @Test
    void anImageThatTakesAnothersPlaceIsFetchedThoughTheCountIsTheSame() throws IOException {
        Scanner scanner = scanner("A");
        DataSet replaced = today(scanner, Shows.NOTHING);
        pullAndReport();
        replaced.copy(image(scanner, Shows.CANCER), Tag.SOP_INSTANCE_UID, Tag.ROWS, Tag.COLUMNS, Tag.PIXEL_DATA);
        clock.advance(Duration.ofMinutes(30));
        pullAndReport();

        assertThat(page("A").study().priority()).isEqualTo(Priority.HIGH);
    }

    @Test
    void studiesThatSeemUnchangedAreCheckedAFewAtATimeAndNeverAheadOfANewOne() throws IOException {
        for (int i = 0; i < 25; i++) {
            today(scanner("OLD-" + i), Shows.NOTHING);
        }
        pull();
        clock.advance(Duration.ofMinutes(30));
        today(scanner("NEW"), Shows.CANCER);

        pollOnly();
        assertThat(column("select patient_id from pull where due_at is not null"))
                .containsExactly("NEW");

        pull();
        clock.advance(Duration.ofMinutes(30));
        pollOnly();
        assertThat(column("select uid from pull where due_at is not null")).hasSize(20);
    }

    private static void pollOnly() throws IOException {
        while (bean(Poller.class).pollNext(bean(Pulling.class).archive().orElseThrow())) {}
    }

    @Test
    void aStudyThatWasOnlySampledIsFetchedWholeOnceItIsKnownAsBreast() throws IOException {
        var thyroid = new Scanner("A", "US");
        for (String part : List.of("THYROID", "BREAST", "THYROID")) {
            today(thyroid, Shows.CANCER).put(Tag.BODY_PART_EXAMINED, part);
        }
        pullAndReport();
        assertThat(source.sent).hasSize(2);

        sql("update study set ris_breast = true");
        clock.advance(Duration.ofMinutes(30));
        pullAndReport();
        assertThat(page("A").study().priority()).isEqualTo(Priority.HIGH);
    }

    @Test
    void growthIsSeenWhereTheSourceStatesNoCountsAndWhatWasPushedIsNotFetched() throws IOException {
        source.statesCounts = false;
        Scanner scanner = scanner("A");
        send(today(scanner, Shows.NOTHING));
        pull();
        DataSet late = today(scanner, Shows.NOTHING);
        pullAfter(Duration.ofMinutes(1));

        assertThat(source.sent).containsExactly(late.text(Tag.SOP_INSTANCE_UID));
    }

    @Test
    void afterALongOutageNoDayIsMissedAndNoStudyIsTakenForAPrior() throws IOException {
        pull();
        goDown();
        pullAfter(Duration.ofDays(20));
        assertThat(warnings()).singleElement().asString().contains("could not be polled");
        assertThat(bean(Operations.class).overview(0).source().error()).contains("connection refused");

        archived(takenDaysAgo(19, image(scanner("A"), Shows.CANCER)));
        today(scanner("A"), Shows.NOTHING);
        comeBack();
        pullAndReport();

        assertThat(pacs.reports()).hasSize(2);
        assertThat(webhook.alerts()).containsExactly("A HIGH");
        assertThat(warnings()).isEmpty();
        assertThat(column("select day from source_day")).hasSize(5);
    }

    @Test
    void earlierDaysAreAskedAboutRarelyAndStillFound() throws IOException {
        pull();
        pullAfter(Duration.ofDays(3));
        String date =
                archived(takenDaysAgo(3, image(scanner("LATE"), Shows.NOTHING))).text(Tag.STUDY_DATE);
        List<String> asked = new ArrayList<>();
        source.beforeEachRequest = query -> asked.add(query.key(Tag.STUDY_DATE));

        pullAfter(Duration.ofSeconds(59));
        assertThat(asked).isEmpty();
        pullAfter(Duration.ofSeconds(1));
        assertThat(asked).hasSize(3).noneMatch(each -> each.contains(date));
        pullAfter(Duration.ofMinutes(9));
        assertThat(source.sent).hasSize(1);
    }

    @Test
    void aStudyThatLacksAnImageWaitsIsThenUnassessedAndIsMadeWholeLater() throws IOException {
        Scanner scanner = scanner("A");
        today(scanner, Shows.NOTHING);
        source.lost.add(today(scanner, Shows.NOTHING).text(Tag.SOP_INSTANCE_UID));
        source.lost.add(today(scanner("NOTHING CAME"), Shows.CANCER).text(Tag.SOP_INSTANCE_UID));
        pull();
        workflow.start();
        analyse();
        assertThat(page("A").study().priority()).isEqualTo(Priority.UNASSESSED);
        pullAfter(Duration.ofMinutes(5));
        assertThat(nextToReport()).isEmpty();

        clock.advance(Duration.ofMinutes(5));
        pullAndReport();
        assertThat(pacs.reports()).hasSize(1);
        assertThat(page("A").study().priority()).isEqualTo(Priority.UNASSESSED);
        assertThat(page("A").study().reason()).contains("could not be fetched");
        assertThat(warnings()).singleElement().asString().contains("waited to be fetched");
        assertThat(bean(Operations.class).overview(0).source().failures())
                .extracting(Pulls.Failure::patientId)
                .containsExactlyInAnyOrder("A", "NOTHING CAME");

        workflow.close();
        source.lost.clear();
        clock.advance(Duration.ofMinutes(10));
        pullAndReport();
        assertThat(page("A").study().priority()).isEqualTo(Priority.ROUTINE);
        assertThat(pacs.reports()).hasSize(3);
        assertThat(webhook.alerts()).containsExactly("NOTHING CAME HIGH");
        assertThat(source.sent).hasSize(3);
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aRoutineStudyThatGainsAnImageWhichDoesNotComeIsRoutineNoLongerEvenWithoutASource() throws IOException {
        Scanner scanner = scanner("A");
        today(scanner, Shows.NOTHING);
        pullAndReport();
        workflow.close();
        source.lost.add(today(scanner, Shows.CANCER).text(Tag.SOP_INSTANCE_UID));
        pullAfter(Duration.ofMinutes(1));
        assertThat(page("A").study().priority()).isEqualTo(Priority.UNASSESSED);

        rebuild("source.address=");
        clock.advance(Duration.ofMinutes(10));
        pullAndReport();
        assertThat(pacs.reports()).hasSize(2);
        assertThat(page("A").study().reason()).contains("could not be fetched");
    }

    @Test
    void anAlertDoesNotWaitForTheRestOfItsStudy() throws IOException {
        Scanner scanner = scanner("A");
        today(scanner, Shows.CANCER);
        source.lost.add(today(scanner, Shows.NOTHING).text(Tag.SOP_INSTANCE_UID));
        workflow.start();

        awaitThat(() -> webhook.alerts().equals(List.of("A HIGH")));
        assertThat(pacs.received).isEmpty();
    }

    @Test
    void ofAnotherOrganOnlyASampleIsFetchedAndWhatIntakeDropsIsNotMissed() throws IOException {
        var thyroid = new Scanner("T", "US THYROID");
        for (int i = 0; i < 5; i++) {
            today(thyroid, Shows.NOTHING).put(Tag.BODY_PART_EXAMINED, "THYROID");
        }
        Scanner breast = scanner("A");
        today(breast, Shows.NOTHING);
        today(breast, Shows.NOTHING)
                .put(Tag.SOP_CLASS_UID, SopClass.SECONDARY_CAPTURE.uid())
                .put(Tag.MODALITY, "OT");
        pullAndReport();

        assertThat(source.sent).hasSize(4);
        assertThat(pacs.reports()).containsExactly("A: no finding, analysed 1 of 1");
    }

    @Test
    void whileOneReplicaHasTheTurnNoOtherAsks() throws IOException {
        today(scanner("A"), Shows.NOTHING);
        QuarkusTransaction.requiringNew().run(() -> {
            assertThat(bean(Pulls.class).takeTurn()).isTrue();
            assertThat(bean(SourceStep.class).run()).isFalse();
        });
        assertThat(source.sent).isEmpty();

        pull();
        assertThat(source.sent).hasSize(1);
    }

    @Test
    void anAnswerThatStaysCutIsToldOf() throws IOException {
        source.cap = 2;
        source.refusesLongAnswers = true;
        source.ignored.addAll(Set.of(Tag.STUDY_TIME, Tag.PATIENT_ID, Tag.ACCESSION_NUMBER, Tag.MODALITIES_IN_STUDY));
        for (int i = 0; i < 3; i++) {
            today(scanner("A"), Shows.NOTHING);
        }
        pull();

        assertThat(warnings()).singleElement().asString().contains("cuts its answers short");
    }

    @Test
    void whatNamesAPatientGoesWithTheStudy() throws IOException {
        today(scanner("A"), Shows.NOTHING);
        pullAndReport();
        workflow.close();
        rebuild("source.poll=false");
        clock.advance(Duration.ofDays(91));
        workflow.start();
        awaitNone("select from study");
        assertThat(column("select uid from pull")).hasSize(1);

        pullAfter(Duration.ofHours(2));
        assertThat(column("select uid from pull")).isEmpty();
    }
}
