package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sonotriage.config.Route;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;

@Slow
@QuarkusTest
class LifeCycleTest extends Ward {
    private final Scanner scanner = scanner("A");

    @Test
    void aScannerThatSendsEachImageAsItIsTakenGetsOneSetOfResults() {
        var random = new Random(25);
        for (int i = 0; i < 25; i++) {
            send(image(scanner, i == 7 ? Shows.CANCER : Shows.NOTHING));
            analyse();
            clock.advance(Duration.ofSeconds(i % 6 == 0 ? 120 : 20 + random.nextInt(101)));
            // The closing step gets its chance at each pause, however the threads are scheduled.
            assertThat(bean(ReportingStep.class).run()).isFalse();
        }
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 25 of 25");
        assertThat(pacs.objects("SEG")).hasSize(1);
    }

    @Test
    void aLateImageBringsAReportThatNamesItsPredecessorAndOnlyTheChangedSegs() {
        send(image(scanner, Shows.CANCER));
        reportAndDeliver();
        send(image(scanner, Shows.NOTHING));
        reportAndDeliver();
        assertThat(pacs.objects("SEG")).hasSize(1);
        send(image(scanner, Shows.DOUBT));
        reportAndDeliver();

        assertThat(pacs.objects("SEG"))
                .extracting(seg -> seg.integer(Tag.COLUMNS, 0))
                .containsExactly(380, 260);
        assertThat(pacs.reports()).last().isEqualTo("A: HIGH priority, analysed 3 of 3, rev 3");
        List<DataSet> reports = pacs.objects("SR");
        assertThat(reports)
                .map(LifeCycleTest::predecessors)
                .containsExactly(List.of(), List.of(uid(reports.get(0))), List.of(uid(reports.get(1))));

        send(image(scanner, Shows.CANCER));
        reportAndDeliver();
        assertThat(pacs.objects("SEG"))
                .extracting(seg -> seg.integer(Tag.NUMBER_OF_FRAMES, 0))
                .containsExactly(1, 1, 2);
    }

    @Test
    void anOutageDropsTheSupersededReportButNotItsUnchangedSeg() {
        pacs.down = true;
        send(image(scanner, Shows.CANCER));
        report();
        send(image(scanner, Shows.NOTHING));
        report();
        pacs.down = false;
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 2 of 2, rev 2");
        assertThat(pacs.objects("SEG")).hasSize(1);
    }

    @Test
    void aRevisionUsesOnePack() throws IOException {
        send(image(scanner, Shows.SUSPICION));
        reportAndDeliver();
        restart("high-threshold=0.8");
        send(image(scanner, Shows.NOTHING));
        reportAndDeliver();

        assertThat(analysed).containsExactly(Shows.SUSPICION, Shows.NOTHING, Shows.SUSPICION);
        assertThat(column("select distinct pack_digest from image")).hasSize(1);
        assertThat(pacs.objects("SEG"))
                .extracting(seg -> seg.text(Tag.DEVICE_SERIAL_NUMBER))
                .last()
                .isEqualTo(pacs.objects("SR").get(1).text(Tag.DEVICE_SERIAL_NUMBER));
    }

    @Test
    void aResendUnderANewPackBringsNoSecondOpinion() throws IOException {
        DataSet image = image(scanner, Shows.SUSPICION);
        send(image);
        reportAndDeliver();
        restart("high-threshold=0.8");
        send(image.put(Tag.PROTOCOL_NAME, "added by the PACS"));
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
    }

    @Test
    void aRadiologistsKeyObjectNeitherReopensNorRevivesAStudy() {
        send(image(scanner, Shows.CANCER));
        reportAndDeliver();
        discard("A");
        send(image(scanner, Shows.NOTHING).put(Tag.SOP_CLASS_UID, SopClass.KEY_OBJECT_SELECTION.uid()));

        assertThat(column("select id from study where close_at is null and discarded_at is not null"))
                .hasSize(1);
    }

    @Test
    void aResendReplacesAFileThatWasLost() throws IOException {
        workflow.close();
        DataSet image = image(scanner, Shows.CANCER);
        send(image);
        Files.delete(data.resolve("spool").resolve(spooled().get(0)));
        send(image);
        restart();
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
    }

    @Test
    void aClosedRowComesBackWithAMoreSuspiciousImageEvenUnderTheSameLabel() {
        List<Boolean> listed = new ArrayList<>();
        for (Shows shows : List.of(Shows.SUSPICION, Shows.NOTHING, Shows.CANCER)) {
            send(image(scanner, shows));
            report();
            assertThat(column("select priority from study")).containsExactly("HIGH");
            listed.add(
                    !column("select id from study where listed_at is not null").isEmpty());
            sql("update study set closed_as_of = raised_at");
        }

        assertThat(listed).containsExactly(true, false, true);
    }

    @Test
    void anImageThatCrashesTheAnalysisIsSetAsideAndBlocksNothing() {
        DataSet poison = image(scanner, Shows.CRASH);
        send(poison, image(scanner, Shows.NOTHING), image(scanner("B"), Shows.CANCER));
        awaitThat(() -> {
            clock.advance(Duration.ofSeconds(10));
            return pacs.reports().size() == 2;
        });

        assertThat(pacs.reports())
                .containsExactlyInAnyOrder("B: HIGH priority, analysed 1 of 1", "A: INCOMPLETE, analysed 1 of 2");
        assertThat(Results.texts(pacs.objects("SR").get(pacs.reports().indexOf("A: INCOMPLETE, analysed 1 of 2"))))
                .anyMatch(text -> text.contains("cut short 5 times"));
        send(poison);
        awaitThat(() -> Collections.frequency(analysed, Shows.CRASH) > 5);
    }

    @Test
    void aStudyIsNotRoutineWhileOneOfItsImagesWaits() {
        send(image(scanner, Shows.NOTHING));
        awaitNone("select from study where priority <> 'ROUTINE'");
        send(image(scanner, Shows.CRASH), image(scanner, Shows.NOTHING));
        awaitThat(() -> column("select id from image where result is not null").size() == 2);

        assertThat(column("select priority from study")).containsExactly("UNASSESSED");
    }

    @Test
    void anAdministratorCanVouchForABreastAndAnalysingAgainSendsNoSecondReport() {
        send(image(new Scanner("A", "US"), Shows.CANCER).put(Tag.BODY_PART_EXAMINED, ""));
        reportAndDeliver();
        assertThat(pacs.received).isEmpty();
        for (int i = 0; i < 2; i++) {
            reanalyse("A", true);
            reportAndDeliver();
        }

        assertThat(analysed).hasSize(2);
        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
    }

    @Test
    void leavingShadowModeReleasesNoBacklog() throws IOException {
        restart("shadow=true", "alert-on-medium=true");
        DataSet closed = image(scanner, Shows.CANCER);
        send(closed);
        report();
        workflow.close();
        send(image(scanner("STILL-WAITING"), Shows.CANCER));
        restart("shadow=false");
        send(closed.put(Tag.PROTOCOL_NAME, "added by the PACS"), image(scanner("NEW"), Shows.DOUBT));
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("NEW: MEDIUM priority, analysed 1 of 1");
        assertThat(webhook.alerts()).containsExactly("NEW MEDIUM");
    }

    @Test
    void aStudyThatCannotBeReportedSaysWhyAndHoldsUpNoOther() {
        send(image(scanner, Shows.NOTHING), image(scanner("B"), Shows.NOTHING));
        analyse();
        sql("update study set header = 'x' where patient_id = 'A'");
        clock.advance(Duration.ofMinutes(3));

        awaitThat(() -> pacs.reports().equals(List.of("B: no finding, analysed 1 of 1")));
        awaitNone("select from study where close_at is not null and close_error is null");
        assertThat(column("select close_error from study where close_at is not null"))
                .singleElement()
                .asString()
                .contains("not a DICOM file");
    }

    @Test
    void aResultThatCannotBeWrittenIsShownAndCostsNoOther() throws IOException {
        routes.set(0, new Route("main", pacs, Set.of(ResultKind.SUMMARY_CAPTURE, ResultKind.SR), false, null));
        restart();
        send(image(scanner, Shows.CANCER));
        analyse();
        Files.delete(data.resolve("spool").resolve(spooled().get(0)));
        reportAndDeliver();

        assertThat(column("select kind || ' ' || outcome from outbox where destination = 'main'"))
                .containsExactlyInAnyOrder("SUMMARY_CAPTURE WITHHELD", "SR DELIVERED");
    }

    @Test
    void textThatNoColumnWouldTakeCostsNoImage() {
        send(image(scanner, Shows.CANCER)
                .put(Tag.PATIENT_NAME, "A\0B".repeat(3000))
                .put(Tag.STATION_NAME, "ROOM\0 1")
                .put(Tag.ACCESSION_NUMBER, "1\0'; --")
                .put(Tag.SERIES_INSTANCE_UID, "1.\0.2"));
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
    }

    @Test
    void aNearlyFullDiskRefusesBeforeAnythingIsWritten() throws IOException {
        restart("min-free-space=999999G");

        assertThat(offer("SCANNER", image(scanner, Shows.CANCER)).toString()).contains("A700", "nearly full");
        assertThat(spooled()).isEmpty();
    }

    private static String uid(DataSet object) {
        return object.text(Tag.SOP_INSTANCE_UID);
    }

    private static List<String> predecessors(DataSet report) {
        return report.items(Tag.PREDECESSOR_DOCUMENTS_SEQUENCE).stream()
                .flatMap(study -> study.items(Tag.REFERENCED_SERIES_SEQUENCE).stream())
                .flatMap(series -> series.items(Tag.REFERENCED_SOP_SEQUENCE).stream())
                .map(instance -> instance.text(Tag.REFERENCED_SOP_INSTANCE_UID))
                .toList();
    }
}
